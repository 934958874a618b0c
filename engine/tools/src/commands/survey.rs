//! `sightline survey`: finds where in a level a rig's camera has faults, with no GPU.

use std::ops::ControlFlow;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result};
use glam::DVec3;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use sightline_camera::Rig;
use sightline_lab::{
    CaseSources, LabLevel, Spot, Survey, SurveyProgress, SurveySettings, SurveySummary,
};

use super::audit::limits;
use crate::arguments::{point, program};
use crate::interrupt;
use crate::output::{Force, OutputKind, Outputs};
use crate::terminal::{self, print};
use crate::tools::Tools;
use crate::verdict::Verdict;

/// The most spots to print as text. `--json` prints them all.
const MAX_LISTED: usize = 20;
/// Cases are made this many at a time, which bounds their memory.
const CASES_AT_ONCE: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    /// A .glb, .gltf or level file, or a game's name.
    level: PathBuf,
    /// The cameras to test: a rig file or a built-in rig's name. They must follow the target `player`.
    #[arg(long, value_name = "RIG")]
    rig: PathBuf,
    /// Start on the ground at or below this point, in place of the level's spawns.
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = point)]
    spawn: Option<DVec3>,
    /// The seed of the runs and the look input, and of a game's level.
    #[arg(long, value_name = "N", default_value_t = sightline_lab::DEFAULT_SEED)]
    seed: u64,
    /// Set a detector's limit, such as `pop_m=0.25`. May be repeated.
    #[arg(long, value_name = "NAME=VALUE")]
    limit: Vec<String>,
    /// Use this many threads, in place of one for each core. The result is the same.
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Print the result as one JSON object.
    #[arg(long)]
    json: bool,
    /// Write an HTML report, with a heat map of each storey.
    #[arg(long, value_name = "F.html")]
    report: Option<PathBuf>,
    /// Save each trouble spot in this folder, as a scenario that reproduces it in `lab`.
    #[arg(long, value_name = "FOLDER")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub(super) fn run(args: &Args, tools: &Tools) -> Result<Verdict> {
    let mut settings = SurveySettings::default();
    settings.spawn = args.spawn;
    settings.seed = args.seed;
    settings.limits = limits(&args.limit)?;
    settings.threads = args.threads.map_or(settings.threads, usize::from);
    let rig = tools.rig(&args.rig)?;
    let level = tools.level(&args.level, args.seed)?;

    let mut outputs = Outputs::new(args.force);
    outputs.protect("the level", level.files());
    outputs.protect("--rig", [&args.rig]);
    if let Some(folder) = &args.cases {
        outputs.prepare_folder("--cases", folder, OutputKind::SurveyCase, Spot::is_file_name)?;
    }
    let report_file =
        outputs.claim("--report", args.report.as_deref(), OutputKind::SurveyReport)?;
    for note in level.notes() {
        terminal::note(note);
    }
    interrupt::install_handler();

    let name = args.level.display().to_string();
    let survey = survey_with_progress_bar(level, rig, &settings).context(name.clone())?;
    let summary = survey.summary();
    if let Some(file) = report_file {
        let title = format!("{name}, with the rig {}", args.rig.display());
        outputs.write(file, |out| out.write_all(survey.to_html(&title).as_bytes()))?;
    }
    if let Some(folder) = &args.cases {
        write_cases(args, &survey, folder, &mut outputs)?;
    }
    outputs.commit()?;

    if args.json { print_json(args, summary) } else { print_text(&name, args, summary) }?;
    Ok(if summary.passed() { Verdict::Passed } else { Verdict::Failed })
}

fn survey_with_progress_bar(
    level: LabLevel,
    rig: Rig,
    settings: &SurveySettings,
) -> Result<Survey> {
    let style = ProgressStyle::with_template("{msg:32}{wide_bar} {percent:>3}%")?;
    let bar = ProgressBar::new(1).with_style(style);
    let survey = sightline_lab::survey_until(level, rig, settings, |progress| {
        match progress {
            SurveyProgress::FindingGround { area_m2 } => {
                bar.set_message(format!("Finding ground: {area_m2:.0} m²"));
            }
            SurveyProgress::Running { done, total } => {
                bar.set_message("Running through the level");
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
            _ => {}
        }
        if interrupt::is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    bar.finish_and_clear();
    survey?.context("interrupted, so there are no results")
}

fn write_cases(args: &Args, survey: &Survey, folder: &Path, outputs: &mut Outputs) -> Result<()> {
    let rig = name_from(folder, &args.rig)?;
    let level = name_from(folder, &args.level)?;
    for spots in survey.summary().spots.chunks(CASES_AT_ONCE) {
        interrupt::check()?;
        let cases = survey.cases(spots, CaseSources { rig: &rig, level: &level });
        for (spot, case) in spots.iter().zip(cases) {
            let path = folder.join(spot.file_name());
            outputs.write_in_series("--cases", &path, OutputKind::SurveyCase, case.as_bytes())?;
        }
    }
    Ok(())
}

/// How a scenario in `folder` names a rig or a level. A game's name stays as it is. A file gets a
/// relative path, so that the cases work in any checkout.
fn name_from(folder: &Path, source: &Path) -> Result<String> {
    let path = if source.is_file() {
        // The file itself may be a link, and the buffers of a glTF file lie beside that.
        let absolute = std::path::absolute(source)?;
        let parent = absolute.parent().unwrap_or(&absolute).canonicalize()?;
        relative_path(&folder.canonicalize()?, &parent).join(source.file_name().unwrap_or_default())
    } else {
        source.to_owned()
    };
    let text = path.to_str().with_context(|| {
        format!("a case cannot name {}, whose path is not UTF-8; rename it", source.display())
    })?;
    Ok(text.replace(std::path::MAIN_SEPARATOR, "/"))
}

/// The way from one absolute folder to another. Between two drives, it is `to` itself.
fn relative_path(from: &Path, to: &Path) -> PathBuf {
    let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return to.to_owned();
    }
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}

fn print_text(name: &str, args: &Args, summary: &SurveySummary) -> Result<()> {
    print(format_args!("{name}: {summary}"))?;
    for message in &summary.missing_targets {
        print(format_args!("  never had its target: {message}"))?;
    }
    for spot in summary.spots.iter().take(MAX_LISTED) {
        print(format_args!("  {spot}"))?;
    }
    if let more @ 1.. = summary.spots.len().saturating_sub(MAX_LISTED) {
        print(format_args!("  and {more} more; --json lists them all"))?;
    }
    if !summary.kinds.is_empty() {
        let counts = summary.kinds.iter().map(|(kind, count)| format!("{kind} ({count})"));
        print(format_args!("  in all: {}", counts.collect::<Vec<_>>().join(", ")))?;
        print("  for each spot's cause and how to fix it, run `lab` on the folder from --cases")?;
    }
    for kind in &summary.skipped {
        print(format_args!("  skipped {kind}: this rig gives no data for it"))?;
    }
    if let Some(folder) = args.cases.as_ref().filter(|_| !summary.spots.is_empty()) {
        print(format_args!("  to reproduce the spots: {} lab {}", program(), folder.display()))?;
    }
    Ok(())
}

fn print_json(args: &Args, summary: &SurveySummary) -> Result<()> {
    let mut result = json!(summary);
    if let Some(folder) = &args.cases {
        for (index, spot) in summary.spots.iter().enumerate() {
            let path = folder.join(spot.file_name());
            result["spots"][index]["case"] = json!(path.display().to_string());
        }
    }
    print(result)
}
