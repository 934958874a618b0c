//! `sandbox`: any level, any character and any rig. It has no goal.
//!
//! With no options it opens a camera gym. How the character moves is part of the rules, so a recording
//! holds it. The rig is not: [`cues`] publishes whatever the current one reads.

mod bot;
mod character;
mod controls;
mod cues;
mod rules;
mod sounds;
mod visuals;

use sightline_camera::directors::Cutaway;
use sightline_camera::{Brain, Frame, Look, Rig, View};
use sightline_engine::frame::{Game, GameOption, Presenter, Requests, Screen, Seat, Viewport};
use sightline_engine::input::{Action, PlayerInput};
use sightline_engine::sound::SoundList;
use sightline_engine::ui::Hud;
use sightline_sim::scene::{DrawList, Scene};
use sightline_sim::tick::{MAX_PLAYERS, Moment, Setup};

use bot::SandboxBot;
use controls::Controller;
use cues::CuePublisher;
use rules::{Command, HEADING, MOVE, Movement, SandboxRules};
use visuals::Visuals;

use crate::kit::demo_stick::DemoStick;

/// The option by which a reloaded game keeps the rig that the player had stepped to.
const CHOSEN_RIG: &str = "chosen-rig";
/// A camera nearer than this to the eyes is inside the character, which is then hidden.
const INSIDE_HEAD_M: f64 = 0.6;

pub(crate) const GAME: Game =
    Game::new::<Sandbox>("sandbox", "Try any rig, with your own level and character")
        .with_title(
            "The Sandbox",
            "Any camera: every rig in a gym, or with your own level and hero",
        )
        .with_captions(sightline_assets::captions::SANDBOX)
        .with_sounds(sightline_assets::sounds::SANDBOX)
        .with_level(|_| rules::gym_level())
        .with_rig_defaults(|rig, setup| {
            setup
                .options
                .entry(MOVE.to_owned())
                .or_insert(Movement::for_rig(rig).name().to_owned());
        })
        .with_options(&[
            GameOption::value(
                MOVE,
                "HOW",
                "walk, first-person, click, side, drive or boat [default: to suit --rig]",
            ),
            GameOption::value(
                HEADING,
                "DEG",
                "The direction to start in: 0 faces -Z, and 90 faces -X",
            ),
            GameOption::gltf_file(character::FILE, "Play as this glTF model"),
            GameOption::value(character::HEIGHT, "M", "The character's height [default: found]"),
            GameOption::value(
                character::FACING,
                "AXIS",
                "The way that its file faces: +z, -z, +x or -x [default: found]",
            ),
            GameOption::value(
                character::GAITS[0].option,
                "NAME",
                "Its animation for standing [default: by name]",
            ),
            GameOption::value(
                character::GAITS[1].option,
                "NAME",
                "Its animation for walking [default: by name]",
            ),
            GameOption::value(
                character::GAITS[2].option,
                "NAME",
                "Its animation for running [default: by name]",
            ),
        ]);

struct Sandbox {
    visuals: Visuals,
    cues: CuePublisher,
    /// The built-in rig that the player has stepped to. `None` is the run's own.
    rig: Option<&'static str>,
    /// The movement that goes with the run's own rig.
    own_movement: Movement,
    has_harbour: bool,
    movement: Movement,
    controllers: [Controller; MAX_PLAYERS],
    demo_sticks: [DemoStick; MAX_PLAYERS],
    cutaways: [Cutaway; MAX_PLAYERS],
}

impl Sandbox {
    /// Steps through the run's own rig and then the built-in ones, and returns the new one's movement.
    fn step_rig(&mut self, is_forward: bool) -> Movement {
        let is_usable = |name: &&str| self.has_harbour || Movement::for_rig(name) != Movement::Boat;
        let built_in = Rig::builtin_names().filter(is_usable).map(Some);
        let rigs: Vec<_> = std::iter::once(None).chain(built_in).collect();
        let index = rigs.iter().position(|rig| *rig == self.rig).unwrap_or(0);
        self.rig = rigs[(index + if is_forward { 1 } else { rigs.len() - 1 }) % rigs.len()];
        self.rig.map_or(self.own_movement, Movement::for_rig)
    }
}

impl Presenter for Sandbox {
    type Rules = SandboxRules;
    type Bot = SandboxBot;

    const ACTIONS: &'static [Action] = controls::ACTIONS;

    fn new(setup: &Setup, rules: &SandboxRules) -> Self {
        let chosen = setup.options.get(CHOSEN_RIG);
        Self {
            visuals: Visuals::new(rules),
            cues: CuePublisher::new(rules),
            rig: Rig::builtin_names().find(|name| chosen.is_some_and(|chosen| chosen == name)),
            own_movement: rules.first_movement,
            has_harbour: rules.harbour.is_some(),
            movement: rules.first_movement,
            controllers: Default::default(),
            demo_sticks: Default::default(),
            cutaways: Default::default(),
        }
    }

    fn scene(&self) -> &Scene {
        &self.visuals.scene
    }

    fn resume(&self, moment: &Moment<'_, SandboxRules>, setup: &mut Setup) {
        let state = &moment.snapshot.state;
        let walker = &state.actors[0].walker;
        setup.spawn = Some(walker.feet());
        setup.options.insert(HEADING.to_owned(), walker.yaw_deg.to_string());
        setup.options.insert(MOVE.to_owned(), state.movement.name().to_owned());
        setup.options.extend(self.rig.map(|name| (CHOSEN_RIG.to_owned(), name.to_owned())));
    }

    fn captures_pointer(&self) -> bool {
        self.movement != Movement::Click
    }

    fn control(
        &mut self,
        seat: &Seat<'_>,
        moment: &Moment<'_, SandboxRules>,
        command: &mut Command,
        requests: &mut Requests,
    ) {
        self.controllers[seat.player].control(seat, moment, self.cues.switches().len(), command);
        let is_forward = seat.input.pressed(controls::NEXT_RIG);
        if is_forward || seat.input.pressed(controls::PREVIOUS_RIG) {
            command.movement = Some(self.step_rig(is_forward));
            requests.choose_rig(self.rig);
        } else if seat.input.pressed(controls::NEXT_MOVEMENT) {
            command.movement = Some(self.movement.next(self.has_harbour));
        }
    }

    fn look(&self, brain: usize, inputs: &[PlayerInput]) -> Look {
        self.controllers[brain].look(&inputs[brain], self.movement)
    }

    fn demo_look(&mut self, brain: usize, view: &View, moment: &Moment<'_, SandboxRules>) -> Look {
        let actor = &moment.snapshot.state.actors[brain];
        if !matches!(self.movement, Movement::Walk | Movement::FirstPerson)
            || actor.loop_rad.is_some()
        {
            return Look::default();
        }
        Look::stick(self.demo_sticks[brain].follow(view, &actor.walker, moment.game_dt_s))
    }

    fn begin_round(&mut self, _brains: &mut [Brain], _moment: &Moment<'_, SandboxRules>) {
        self.cues.reset();
        self.controllers.iter_mut().for_each(Controller::reset);
        self.demo_sticks = Default::default();
    }

    fn compared_rig(&mut self, rig: &Rig) {
        self.cues.compare_with(rig);
    }

    fn cues(&mut self, index: usize, brain: &mut Brain, moment: &Moment<'_, SandboxRules>) {
        self.movement = moment.snapshot.state.movement;
        self.cues.publish(index, brain, &self.controllers[index], &moment.snapshot.state);
    }

    fn viewports(
        &mut self,
        viewports: &mut Vec<Viewport>,
        screen: &Screen,
        moment: &Moment<'_, SandboxRules>,
    ) {
        let world = moment.world();
        let frame = Frame::new(screen.dt_s).world(&world);
        for (player, (viewport, cutaway)) in
            viewports.iter_mut().zip(&mut self.cutaways).enumerate()
        {
            let subject = moment.snapshot.state.target(player);
            viewport.cutaway = cutaway.update(&viewport.view, &subject, &frame);
            let is_inside =
                viewport.view.pose.position.distance(subject.point(0.9)) < INSIDE_HEAD_M;
            if is_inside && self.movement != Movement::Drive {
                viewport.view.avatar_opacity = 0.0;
            }
            self.visuals.set_seated(player, is_inside);
        }
    }

    fn sounds(&self, list: &mut SoundList, moment: &Moment<'_, SandboxRules>) {
        sounds::play(list, &moment.snapshot.state);
    }

    fn draw(&mut self, list: &mut DrawList, moment: &Moment<'_, SandboxRules>) {
        self.visuals.draw(list, moment.snapshot, self.cues.reads_partner());
    }

    fn hud(
        &mut self,
        viewport: &Viewport,
        inputs: &[PlayerInput],
        hud: &mut Hud,
        moment: &Moment<'_, SandboxRules>,
    ) {
        let player = viewport.player.unwrap_or(0);
        let controller = &self.controllers[player];
        let switch = controller.switch.and_then(|index| self.cues.switches().get(index));
        let state = &moment.snapshot.state;
        self.visuals.labels.write(hud, &viewport.view, &moment.world());
        visuals::hud::write_status(hud, self.cues.rig_name, state.movement, switch);
        visuals::hud::write_player(hud, viewport, state, inputs[player].device());
        controller.draw_cursor(hud, player, state.movement);
    }
}
