//! A small forward renderer for one to eight views a frame.
//!
//! `stock` is what is uploaded once. Each frame, `plan` works out on the CPU what every view draws,
//! and `passes` records it: shadows, the scene, lens effects and bloom for each view, then one pass
//! a target that tone-maps the views into their panes and draws their HUDs.
//!
//! ```no_run
//! # use glam::UVec2;
//! # use sightline_camera::View;
//! # use sightline_engine::gpu::{Gpu, GpuOptions, Offscreen};
//! # use sightline_engine::render::{Pane, Quality, RenderView, Renderer};
//! # use sightline_sim::scene::{DrawList, Scene};
//! # let (scene, list, view) = (Scene::default(), DrawList::default(), View::default());
//! let gpu = Gpu::headless(&GpuOptions::default())?;
//! let mut renderer = Renderer::new(&gpu, Quality::default_for(gpu.info()))?;
//! renderer.load_scene(&scene)?;
//!
//! let picture = Offscreen::new(&gpu, UVec2::new(1280, 720), 1)?;
//! let views = [RenderView::from_camera(&view, Pane::FULL)];
//! renderer.cull(&[picture.target()], &list, &views, None)?.record()?.submit()?;
//! picture.read(0)?.save("frame.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clouds;
mod inputs;
mod pane;
mod panels;
mod passes;
mod pipelines;
mod plan;
mod quality;
mod renderer;
mod slot;
mod stock;
mod view;

pub use pane::Pane;
pub use plan::FrameStats;
pub use quality::{Quality, Settings, UnknownQuality};
pub use renderer::{Culled, Recorded, Renderer};
pub use view::{Eye, RenderView};

pub(crate) use passes::WORLD_DEPTH;

/// The most views that one frame can have.
pub const MAX_VIEWS: usize = 8;
