//! A view of the map (centre, zoom and yaw), and the camera pose for it.

use glam::{DQuat, DVec3, FloatExt};

use super::Pan;
use crate::math::{Angles, Pose};

#[derive(Clone, Copy, Debug)]
pub(super) struct MapView {
    /// The ground point at the screen's centre.
    pub(super) center: DVec3,
    /// The logarithm of the distance to it, so that every wheel step looks the same size.
    pub(super) zoom: f64,
    pub(super) yaw_deg: f64,
}

impl MapView {
    pub(super) fn new(center: DVec3, distance: f64, yaw_deg: f64) -> Self {
        Self { center, zoom: distance.ln(), yaw_deg }
    }

    pub(super) fn distance(&self) -> f64 {
        self.zoom.exp()
    }

    /// The rotation of the view's level axes.
    pub(super) fn axes(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw_deg.to_radians())
    }

    pub(super) fn pose(&self, pan: &Pan) -> Pose {
        let [near, far] = pan.zoom_limits();
        let far = pan.pitched_at.map_or(far, f64::ln);
        let out = if far > near { ((self.zoom - near) / (far - near)).min(1.0) } else { 0.0 };
        let angles = Angles::new(self.yaw_deg, pan.pitch_deg.x.lerp(pan.pitch_deg.y, out));
        Pose::new(self.center - angles.forward() * self.distance(), angles.rotation())
    }
}

impl Pan {
    /// The minimum and maximum [`MapView::zoom`].
    pub(super) fn zoom_limits(&self) -> [f64; 2] {
        self.range.unwrap_or([self.distance; 2]).map(f64::ln)
    }
}
