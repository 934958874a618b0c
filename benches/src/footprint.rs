//! Times and memory, held to a budget.

use std::process::ExitCode;

/// The most memory that this process has had in use, in megabytes. Only Linux tells.
pub fn peak_memory_mb() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    field.trim().strip_suffix(" kB")?.parse().ok().map(|kib: f64| kib * 1024.0 / 1e6)
}

/// Prints each figure beside its budget, and fails if any is over.
pub fn hold_to_budgets(figures: &[(&str, Option<f64>, f64)]) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for &(name, figure, budget) in figures {
        match figure {
            Some(figure) if figure < budget => println!("{name}: {figure:.2} (budget {budget})"),
            Some(figure) => {
                println!("{name}: {figure:.2}, OVER its budget of {budget}");
                code = ExitCode::FAILURE;
            }
            None => println!("{name}: cannot be measured on this system"),
        }
    }
    code
}
