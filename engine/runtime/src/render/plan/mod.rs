//! The CPU side of a frame: culling, sorting, batching and light selection. It makes no Vulkan
//! call.

mod aabbs;
mod batches;
mod cascades;
mod clusters;
mod counting_sort;
mod deforms;
mod detail;
mod draws;
mod frame;
mod frustum;
mod history;
mod instances;
mod lighting;
mod lights;
mod sprites;
mod uniform;
mod view_plan;

pub(super) use batches::{Shading, ShadowState, SurfaceState};
pub use frame::FrameStats;
pub(super) use frame::{DebrisPlan, FramePlan, PlanInputs};
pub use history::HistoryReset;
pub(super) use instances::{GpuInstance, MAX_ENTRIES, MAX_INSTANCES};
pub(super) use uniform::ViewUniform;
pub(crate) use uniform::WORLD_DEPTH;
pub(super) use view_plan::{ShadowPlan, ViewPlan};
