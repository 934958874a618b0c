//! Which module of a crate uses which other.

use std::collections::{BTreeMap, BTreeSet};

use super::source::{Source, Token};

/// A module's path from its crate's root.
pub(super) type Module = Vec<String>;

/// Bounds the search through re-exports, in case they form a cycle.
const MAX_RE_EXPORTS: usize = 8;

pub(super) struct Import {
    pub(super) from: Module,
    /// The module that defines the item, however many re-exports lead to it.
    pub(super) to: Module,
    /// The file and line.
    pub(super) place: String,
}

/// Every use of one of its own modules in the crate at `folder`.
pub(super) fn in_crate(sources: &[Source], folder: &str) -> Vec<Import> {
    let files: Vec<_> = sources
        .iter()
        .filter_map(|source| Some((source, source.module().filter(|(of, _)| *of == folder)?.1)))
        .filter(|(_, module)| !module.iter().any(|name| name == "tests"))
        .collect();
    let modules: BTreeSet<_> = files.iter().map(|(_, module)| module.clone()).collect();

    let mut uses = Vec::new();
    let mut aliases = BTreeMap::new();
    for (source, module) in &files {
        for (start, path) in own_paths(&source.tokens, module, &modules) {
            if source.tokens[..start].last().is_some_and(|before| before.text == "use") {
                aliases.insert(
                    [&module[..], &path[path.len().saturating_sub(1)..]].concat(),
                    path.clone(),
                );
            }
            uses.push((module, path, format!("{}:{}", source.path, source.tokens[start].line)));
        }
    }
    let import = |(from, path, place): (&Module, _, _)| Import {
        from: from.clone(),
        to: defining_module(path, &modules, &aliases),
        place,
    };
    uses.into_iter().map(import).collect()
}

/// The paths that lead into this crate, from its root, each with the index of its first token.
fn own_paths(
    tokens: &[Token],
    module: &Module,
    modules: &BTreeSet<Module>,
) -> Vec<(usize, Module)> {
    let mut found = Vec::new();
    for (index, pair) in tokens.windows(2).enumerate() {
        let continues = index > 0 && tokens[index - 1].text == "::";
        let is_child = || modules.contains(&[&module[..], &[pair[0].text.clone()]].concat());
        if pair[1].text == "::"
            && !continues
            && (matches!(&*pair[0].text, "crate" | "super" | "self") || is_child())
        {
            let mut paths = Vec::new();
            read_tree(&mut &tokens[index..], module.clone(), &mut paths);
            found.extend(paths.into_iter().map(|path| (index, path)));
        }
    }
    found
}

/// Parses a use tree such as `a::b::{c, d::e}` from the front of `tokens`, relative to `path`.
fn read_tree(tokens: &mut &[Token], mut path: Module, paths: &mut Vec<Module>) {
    let next_is =
        |tokens: &[Token], text: &str| tokens.first().is_some_and(|token| token.text == text);
    while let Some(token) = tokens.split_off_first() {
        match &*token.text {
            "{" => {
                while !next_is(tokens, "}") && !tokens.is_empty() {
                    read_tree(tokens, path.clone(), paths);
                    while tokens.first().is_some_and(|token| token.text != "}") {
                        if tokens.split_off_first().is_some_and(|token| token.text == ",") {
                            break;
                        }
                    }
                }
                tokens.split_off_first();
                return;
            }
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            name => path.push(name.to_owned()),
        }
        if !next_is(tokens, "::") {
            break;
        }
        tokens.split_off_first();
    }
    paths.push(path);
}

/// The module that defines what `path` names.
fn defining_module(
    mut path: Module,
    modules: &BTreeSet<Module>,
    aliases: &BTreeMap<Module, Module>,
) -> Module {
    let depth = |path: &Module| {
        (0..=path.len()).rev().find(|&depth| modules.contains(&path[..depth])).unwrap_or(0)
    };
    for _ in 0..MAX_RE_EXPORTS {
        let end = depth(&path) + 1;
        let Some(target) = path.get(..end).and_then(|item| aliases.get(item)) else { break };
        path = [target, &path[end..]].concat();
    }
    path.truncate(depth(&path));
    path
}
