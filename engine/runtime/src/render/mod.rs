//! A small forward renderer for one to eight views a frame.
//!
//! `gpu_scene` holds the data that is uploaded once. Each frame, `plan` culls and batches on the
//! CPU, and `passes` records the commands. Each view gets shadow maps, a forward pass, SSAO, depth
//! of field, motion blur and bloom. Then one pass for each target tone-maps the views into their
//! panes and draws their HUDs.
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
//! let output = Offscreen::new(&gpu, UVec2::new(1280, 720), 1)?;
//! renderer.compile_pipelines(&[output.target().format()])?;
//! let views = [RenderView::from_camera(&view, Pane::FULL)];
//! renderer.cull(&[output.target()], &list, &views, None)?.record()?.submit()?;
//! output.read(0)?.save("frame.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod debris_buffers;
mod descriptor_cache;
mod frame_resources;
mod gpu_scene;
mod pane;
mod passes;
mod pipelines;
mod plan;
mod precompile;
mod quality;
mod renderer;
mod ui_meshes;
mod view;

pub use pane::Pane;
pub use pipelines::PipelineStats;
pub use plan::{FrameStats, HistoryReset};
pub use quality::{Quality, Settings, UnknownQuality};
pub use renderer::{Culled, Recorded, Renderer};
pub use view::{Eye, RenderView};

pub(crate) use plan::WORLD_DEPTH;

/// The most views that one frame can have.
pub const MAX_VIEWS: usize = 8;
