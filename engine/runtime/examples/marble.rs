//! A whole game in one file: roll a marble on to the gold disc.
//!
//! `cargo run -p sightline-engine --example marble`, and with `-- demo`, a bot plays it with no window.

use glam::{DVec3, Vec2};
use serde::{Deserialize, Serialize};
use sightline_camera::query::EmptyWorld;
use sightline_camera::{Brain, Target, WorldQuery};
use sightline_engine::frame::{
    Display, Drawing, Game, Host, Players, Presenter, Requests, Run, Seat, Viewport,
};
use sightline_engine::input::PlayerInput;
use sightline_engine::ui::{Hud, Place, TextStyle};
use sightline_sim::scene::{Color, DrawList, Instance, Material, Mesh, Pattern, Scene};
use sightline_sim::tick::{Bot, Command, Moment, Outcome, Rules, Setup, SetupError, StateHash};

const GOAL: DVec3 = DVec3::new(9.0, 0.0, -14.0);
const GOAL_RADIUS_M: f64 = 1.5;
const SPEED: f64 = 6.0;

const GAME: Game = Game::new::<Table>("marble", "Roll on to the gold disc").with_rig(
    r#"[cameras.chase]
    follow = "player"
    goal = [{ kind = "pivot", height = 1 }]
    body = { kind = "orbit", distance = 6, damping_s = 0.4 }"#,
);

/// What the player wants, in the world's own axes.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Push(DVec3);

impl Command for Push {
    fn clear_presses(&mut self) {}
}

/// The simulation. It keeps the tick before last, so that a frame can fall between two.
#[derive(Default)]
struct Marble {
    before: DVec3,
    now: DVec3,
}

impl Rules for Marble {
    type Command = Push;
    type Snapshot = DVec3;

    fn new(setup: &Setup) -> Result<Self, SetupError> {
        setup.refuse_level("marble is played on its own table").map(|()| Self::default())
    }

    fn restart(&mut self) {
        *self = Self::default();
    }

    fn tick(&mut self, commands: &[Push]) {
        self.before = self.now;
        self.now += commands[0].0.with_y(0.0).clamp_length_max(1.0) * SPEED * Self::TICK_S;
    }

    fn interpolate(&mut self, alpha: f64, place: &mut DVec3) {
        *place = self.before.lerp(self.now, alpha);
    }

    fn world(&self) -> impl WorldQuery + '_ {
        EmptyWorld
    }

    fn outcome(&self, _player: usize) -> Outcome {
        if self.now.distance(GOAL) < GOAL_RADIUS_M { Outcome::Won } else { Outcome::Running }
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.add_floats(self.now.to_array());
    }
}

struct Seeker;

impl Bot<Marble> for Seeker {
    fn new(_marble: &Marble, _player: usize) -> Self {
        Self
    }

    fn command(&mut self, marble: &Marble) -> Push {
        Push(GOAL - marble.now)
    }
}

/// The half that faces the player.
struct Table {
    scene: Scene,
    marble: Instance,
}

impl Presenter for Table {
    type Rules = Marble;
    type Bot = Seeker;

    fn new(_setup: &Setup, _marble: &Marble) -> Self {
        let mut scene = Scene::default();
        let mut add =
            |mesh, material| Instance::new(scene.add_mesh(mesh), scene.add_material(material));
        let tiles = Material::matte(Color::hex(0xB9B4AA)).patterned(Pattern::Tiles, 2.0);
        let floor = add(Mesh::plane(Vec2::splat(400.0)), tiles);
        let disc = add(
            Mesh::cylinder(GOAL_RADIUS_M as f32, 0.1, 32),
            Material::glowing(Color::hex(0xFFC857), 1.0),
        );
        let marble = add(Mesh::sphere(0.5, 24), Material::glossy(Color::hex(0x1FB5A8), 0.2));
        scene.instances.extend([floor, disc.at(GOAL)]);
        Self { scene, marble }
    }

    fn scene(&self) -> &Scene {
        &self.scene
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        _: &Moment<'_, Marble>,
        push: &mut Push,
        _: &mut Requests,
    ) {
        push.0 = seat.viewport.view.basis.direction(seat.input.movement());
    }

    fn cues(&mut self, _index: usize, brain: &mut Brain, moment: &Moment<'_, Marble>) {
        brain.cues_mut().set_target("player", Target::at(*moment.snapshot));
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, Marble>) {
        list.instances.push(self.marble.at(moment.snapshot.with_y(0.5)));
    }

    fn hud(&mut self, _: &Viewport, _: &[PlayerInput], hud: &mut Hud, moment: &Moment<'_, Marble>) {
        let words =
            if moment.outcome(0) == Outcome::Won { "Home!" } else { "Roll on to the gold disc" };
        hud.text(Place::TOP.offset(0.0, 20.0), TextStyle::new(24.0, Color::WHITE), words);
    }
}

/// A host has the files and the menus, and this one needs none.
struct Bare;

impl Host for Bare {}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut run = Run::new(Setup::new(1, 0), GAME.rig().ok_or("the rig has a fault")?);
    if std::env::args().any(|word| word == "demo") {
        run.display = Display::Headless { fps: 60.0, drawing: Drawing::Opening };
        run.players = Players::Bots;
        run.ends_at_outcome = true;
    }
    println!("{:?}", GAME.play(run, &mut Bare)?.outcome);
    Ok(())
}
