//! The CPU's half of a frame: what each view draws, worked out with no Vulkan call.

mod batches;
mod boxes;
mod buckets;
mod cascades;
mod clusters;
mod draws;
mod frame;
mod frustum;
mod illumination;
mod instances;
mod lights;
mod sprites;
mod uniform;
mod view_plan;

pub(super) use batches::{Shadow, Surface};
pub use frame::FrameStats;
pub(super) use frame::{FramePlan, Request};
pub(super) use uniform::ViewUniform;
pub(super) use view_plan::{ShadowPlan, ViewPlan};
