//! A Rust file as tokens, so that no check is misled by a comment or by how a line is wrapped.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

use crate::cargo;

pub(super) struct Source {
    /// From the workspace's folder, with forward slashes.
    pub(super) path: String,
    pub(super) text: String,
    /// Without doc comments, and without the items that are only for tests.
    pub(super) tokens: Vec<Token>,
}

pub(super) struct Token {
    pub(super) text: String,
    pub(super) line: usize,
}

impl Source {
    pub(super) fn all_under(root: &Path) -> Result<Vec<Self>> {
        let mut files = cargo::files_under(root)?;
        files.retain(|file| file.extension().is_some_and(|kind| kind == "rs"));
        let read = |file: &Path| {
            let text = fs::read_to_string(file)
                .with_context(|| format!("cannot read {}", file.display()))?;
            Self::new(&file.strip_prefix(root)?.to_string_lossy().replace('\\', "/"), &text)
        };
        files.iter().map(|file| read(file)).collect()
    }

    pub(super) fn new(path: &str, text: &str) -> Result<Self> {
        let stream = text.parse().map_err(|error| anyhow!("{path} is not Rust: {error}"))?;
        let mut tokens = Vec::new();
        flatten(stream, &mut tokens);
        Ok(Self { path: path.to_owned(), text: text.to_owned(), tokens })
    }

    /// The crate's folder and the module's path in it, for a file under a `src` folder.
    pub(super) fn module(&self) -> Option<(&str, Vec<String>)> {
        let (folder, file) = self.path.split_once("/src/")?;
        let mut module: Vec<_> =
            file.trim_end_matches(".rs").split('/').map(str::to_owned).collect();
        if module.last().is_some_and(|last| last == "mod")
            || module == ["lib"]
            || module == ["main"]
        {
            module.pop();
        }
        Some((folder, module))
    }

    /// The index of each match of `phrase`, which is a run of tokens separated by spaces.
    pub(super) fn find(&self, phrase: &str) -> Vec<usize> {
        let words: Vec<_> = phrase.split(' ').collect();
        let matches =
            |run: &[Token]| run.iter().zip(&words).all(|(token, word)| token.text == *word);
        let runs = self.tokens.windows(words.len()).enumerate();
        runs.filter(|(_, run)| matches(run)).map(|(index, _)| index).collect()
    }
}

fn flatten(stream: TokenStream, tokens: &mut Vec<Token>) {
    let mut trees = stream.into_iter();
    let mut joins = false;
    while let Some(tree) = trees.next() {
        let line = tree.span().start().line;
        let joined = std::mem::take(&mut joins);
        match tree {
            TokenTree::Group(group) => {
                let inside = group.stream().to_string();
                let is_attribute =
                    tokens.last().is_some_and(|last| matches!(&*last.text, "#" | "#!"));
                if is_attribute && inside.starts_with("doc") {
                    tokens.pop();
                } else if is_attribute && inside.replace(' ', "") == "cfg(test)" {
                    tokens.pop();
                    trees.find(ends_item);
                } else {
                    let [open, close] = match group.delimiter() {
                        Delimiter::Brace => ["{", "}"],
                        Delimiter::Bracket => ["[", "]"],
                        Delimiter::Parenthesis | Delimiter::None => ["(", ")"],
                    };
                    tokens.push(Token { text: open.to_owned(), line });
                    flatten(group.stream(), tokens);
                    tokens.push(Token { text: close.to_owned(), line });
                }
            }
            TokenTree::Punct(punct) => {
                let mark = punct.as_char();
                // Join a lifetime's name to its quote, so that `'static` does not match `static`.
                joins = punct.spacing() == Spacing::Joint;
                match tokens.last_mut() {
                    Some(last)
                        if (joined && last.text != "::" && mark != '\'')
                            || (last.text == "#" && mark == '!') =>
                    {
                        last.text.push(mark)
                    }
                    _ => tokens.push(Token { text: mark.to_string(), line }),
                }
            }
            word => match tokens.last_mut() {
                Some(last) if last.text == "'" => last.text += &word.to_string(),
                _ => tokens.push(Token { text: word.to_string(), line }),
            },
        }
    }
}

fn ends_item(tree: &TokenTree) -> bool {
    match tree {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Punct(punct) => punct.as_char() == ';',
        TokenTree::Ident(_) | TokenTree::Literal(_) => false,
    }
}

#[cfg(test)]
pub(super) fn sources(files: &[(&str, &str)]) -> Vec<Source> {
    files.iter().map(|(path, text)| Source::new(path, text).unwrap()).collect()
}
