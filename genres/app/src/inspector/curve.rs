//! The curve editor: a plot whose points are dragged, and fields for the selected point.

use glam::DVec2;
use serde_json::Value as Json;
use sightline_engine::ui::egui::{
    Align2, Button, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2,
};

use super::widgets;
use crate::menus::theme::{self, ACCENT, MUTED_TEXT, SURFACE, TEXT};

const SIZE: Vec2 = vec2(320.0, 110.0);
/// The space between the outermost points and the plot's edge.
const PADDING: f32 = 16.0;
const HANDLE_SIZE: f32 = 16.0;
/// A dragged point moves in round steps, of at most this fraction of the plot.
const STEP: f64 = 0.01;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Purpose {
    /// A driven value's curve, with its input now, if that is known.
    Driven(Option<f64>),
    /// A blend's curve, which runs from `[0, 0]` to `[1, 1]`.
    Blend,
}

/// Edits `curve`, if it is a list of points.
pub(super) fn edit(ui: &mut Ui, curve: &mut Json, purpose: Purpose) {
    let points = serde_json::from_value::<Vec<DVec2>>(curve.clone()).ok();
    let Some(old) = points.filter(|points| !points.is_empty()) else { return };
    let id = ui.id().with("selected");
    let selected = ui.data(|data| data.get_temp(id)).unwrap_or(0_usize).min(old.len() - 1);
    let mut editor = CurveEditor { points: old.clone(), selected, purpose };
    editor.plot(ui);
    ui.horizontal(|ui| editor.fields(ui));
    ui.data_mut(|data| data.insert_temp(id, editor.selected));
    if editor.points != old {
        *curve = editor.points.iter().map(DVec2::to_array).map(Json::from).collect();
    }
}

struct CurveEditor {
    points: Vec<DVec2>,
    selected: usize,
    purpose: Purpose,
}

/// A drag in progress. The axes stay as they were at its start, or the point would run from the pointer.
#[derive(Clone, Copy)]
struct Drag {
    axes: Axes,
    from: DVec2,
}

/// The inputs and the values that the plot spans.
#[derive(Clone, Copy)]
struct Axes {
    min: DVec2,
    size: DVec2,
}

impl Axes {
    fn round(points: &[DVec2]) -> Self {
        let min = points.iter().copied().fold(DVec2::MAX, DVec2::min);
        let size = points.iter().copied().fold(DVec2::MIN, DVec2::max) - min;
        // A flat curve is centred, with room to drag it.
        let is_flat = size.cmpeq(DVec2::ZERO);
        let room = min.abs().max(DVec2::ONE);
        Self {
            min: DVec2::select(is_flat, min - room / 2.0, min),
            size: DVec2::select(is_flat, room, size),
        }
    }

    fn to_screen(self, point: DVec2, area: Rect) -> Pos2 {
        let share = ((point - self.min) / self.size).as_vec2();
        area.lerp_inside([share.x, 1.0 - share.y])
    }

    /// `from`, moved by a distance on the screen, and rounded to a power of ten.
    fn moved(self, from: DVec2, by: Vec2, area: Rect) -> DVec2 {
        let share = by / area.size();
        let point = from + DVec2::new(share.x.into(), (-share.y).into()) * self.size;
        let per_unit = (self.size * STEP).map(|step| 10_f64.powf(-step.log10().floor()));
        (point * per_unit).round() / per_unit
    }
}

impl CurveEditor {
    fn plot(&mut self, ui: &mut Ui) {
        let (rect, background) = ui.allocate_exact_size(SIZE, Sense::CLICK);
        let area = rect.shrink(PADDING);
        let drag_id = background.id.with("drag");
        let drag = ui.data(|data| data.get_temp::<Drag>(drag_id));
        let axes = drag.map_or_else(|| Axes::round(&self.points), |drag| drag.axes);
        ui.data_mut(|data| data.remove::<Drag>(drag_id));

        for index in 0..self.points.len() {
            let center = axes.to_screen(self.points[index], area);
            let handle = Rect::from_center_size(center, Vec2::splat(HANDLE_SIZE));
            let handle = ui.interact(handle, background.id.with(index), Sense::DRAG);
            if let Some(by) = handle.total_drag_delta() {
                let drag = drag.unwrap_or(Drag { axes, from: self.points[index] });
                ui.data_mut(|data| data.insert_temp(drag_id, drag));
                self.selected = index;
                if by != Vec2::ZERO {
                    self.move_selected(axes.moved(drag.from, by, area));
                }
            }
        }
        if let Some(at) = background.interact_pointer_pos().filter(|_| background.double_clicked())
        {
            self.insert(axes.moved(axes.min, at - area.left_bottom(), area));
        }
        self.paint(ui, rect, axes);
    }

    fn paint(&self, ui: &Ui, rect: Rect, axes: Axes) {
        let area = rect.shrink(PADDING);
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 4.0, SURFACE);
        let max = axes.min + axes.size;
        for (at, align, number) in [
            (rect.left_top(), Align2::LEFT_TOP, max.y),
            (area.left_bottom() - vec2(PADDING, 0.0), Align2::LEFT_BOTTOM, axes.min.y),
            (area.left_bottom(), Align2::LEFT_TOP, axes.min.x),
            (area.right_bottom(), Align2::RIGHT_TOP, max.x),
        ] {
            let text = ((number * 1e3).round() / 1e3).to_string();
            theme::draw_text(ui, at + vec2(2.0, 2.0), align, 11.0, MUTED_TEXT, &text);
        }
        if let Purpose::Driven(Some(input)) = self.purpose {
            let x = axes.to_screen(DVec2::new(input, 0.0), area).x;
            painter.vline(
                rect.x_range().shrink(1.0).clamp(x),
                rect.y_range(),
                Stroke::new(1.0, MUTED_TEXT),
            );
        }
        let dots: Vec<_> = self.points.iter().map(|point| axes.to_screen(*point, area)).collect();
        // A curve holds its ends.
        let before = Pos2::new(rect.left(), dots[0].y);
        let after = Pos2::new(rect.right(), dots[dots.len() - 1].y);
        painter
            .add(Shape::line([&[before], &dots[..], &[after]].concat(), Stroke::new(1.5, ACCENT)));
        for (index, dot) in dots.into_iter().enumerate() {
            painter.circle_filled(dot, 4.0, if index == self.selected { TEXT } else { ACCENT });
        }
    }

    fn fields(&mut self, ui: &mut Ui) {
        ui.colored_label(MUTED_TEXT, format!("Point {}", self.selected + 1));
        ui.add_enabled_ui(!self.is_selected_fixed(), |ui| {
            let mut point = self.points[self.selected];
            if widgets::drag(ui, &mut point.x, false) | widgets::drag(ui, &mut point.y, false) {
                self.move_selected(point);
            }
            if ui.add_enabled(self.points.len() > 1, Button::new("Remove")).clicked() {
                self.points.remove(self.selected);
                self.selected = self.selected.saturating_sub(1);
            }
        });
        if ui.button("Add").on_hover_text("Or double-click the plot").clicked() {
            let point = self.points[self.selected];
            let neighbour = self.points.get(self.selected + 1).or(self.points.iter().rev().nth(1));
            self.insert(neighbour.map_or(point + DVec2::X, |other| point.midpoint(*other)));
        }
    }

    fn is_selected_fixed(&self) -> bool {
        self.purpose == Purpose::Blend && [0, self.points.len() - 1].contains(&self.selected)
    }

    /// A curve's inputs must rise, so a point keeps its input if the new one would pass a neighbour.
    fn move_selected(&mut self, to: DVec2) {
        if self.is_selected_fixed() {
            return;
        }
        let to = self.limited(to);
        let (before, rest) = self.points.split_at(self.selected);
        let is_in_order = before.last().is_none_or(|other| other.x < to.x)
            && rest.get(1).is_none_or(|other| to.x < other.x);
        self.points[self.selected] = if is_in_order { to } else { to.with_x(rest[0].x) };
    }

    fn insert(&mut self, point: DVec2) {
        let point = self.limited(point);
        if let Err(index) = self.points.binary_search_by(|other| other.x.total_cmp(&point.x)) {
            self.points.insert(index, point);
            self.selected = index;
        }
    }

    /// Adding zero turns −0 into 0.
    fn limited(&self, point: DVec2) -> DVec2 {
        0.0 + if self.purpose == Purpose::Blend {
            point.clamp(DVec2::ZERO, DVec2::ONE)
        } else {
            point
        }
    }
}
