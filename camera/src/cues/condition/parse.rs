//! A recursive descent parser for conditions.
//!
//! ```text
//! any  = all { "||" all }
//! all  = term { "&&" term }
//! term = "!" term | "(" any ")" | word [ comparison word ]
//! ```
//!
//! A word runs up to the next operator, so it may hold spaces. Games also have states such as
//! `alert!` and `boss (phase 2)`, so a `!` that ends a word, and brackets that open inside one,
//! belong to it.

use super::term::{Comparison, Operand, Term};

/// The deepest nesting of brackets and `!`.
const MAX_DEPTH: usize = 32;
/// An error quotes this many characters of the text at most.
const MAX_QUOTED_CHARS: usize = 60;

/// Why some text is not a [`Condition`](super::Condition).
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct ConditionError(String);

pub(super) fn parse(text: &str) -> Result<Term, ConditionError> {
    // Text with no operator is one name, exactly as it is written. It may be empty.
    if !text.contains(['&', '|', '!', '(', ')', '<', '>', '=']) && !text.starts_with('\'') {
        return Ok(Term::State(text.into()));
    }
    let mut parser = Parser { text, rest: text };
    let term = parser.any(0)?;
    if parser.rest.is_empty() { Ok(term) } else { Err(parser.unexpected()) }
}

struct Parser<'a> {
    text: &'a str,
    /// What has not been read yet.
    rest: &'a str,
}

struct Word<'a> {
    text: &'a str,
    is_quoted: bool,
}

impl<'a> Parser<'a> {
    fn any(&mut self, depth: usize) -> Result<Term, ConditionError> {
        self.list("||", Term::Any, |parser| parser.list("&&", Term::All, |it| it.term(depth)))
    }

    /// One item, or several with `separator` between them.
    fn list(
        &mut self,
        separator: &str,
        join: fn(Vec<Term>) -> Term,
        item: impl Fn(&mut Self) -> Result<Term, ConditionError>,
    ) -> Result<Term, ConditionError> {
        let mut terms = vec![item(self)?];
        while self.take(separator) {
            terms.push(item(self)?);
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { join(terms) })
    }

    fn term(&mut self, depth: usize) -> Result<Term, ConditionError> {
        if depth > MAX_DEPTH {
            return Err(self.error(&format!("it nests more than {MAX_DEPTH} deep")));
        }
        if self.take("!") {
            return Ok(Term::Not(Box::new(self.term(depth + 1)?)));
        }
        if self.take("(") {
            let term = self.any(depth + 1)?;
            return if self.take(")") { Ok(term) } else { Err(self.unexpected()) };
        }
        let left = self.word("a state or a comparison")?;
        let Some((_, comparison)) = Comparison::ALL.into_iter().find(|(it, _)| self.take(it))
        else {
            return Ok(Term::State(left.text.into()));
        };
        let right = self.word("a signal or a number")?;
        match [self.operand(&left)?, self.operand(&right)?] {
            [Operand::Number(_), Operand::Number(_)] => {
                Err(self.error("it compares two numbers; one side must be a signal"))
            }
            operands => Ok(Term::Compare(operands, comparison)),
        }
    }

    fn word(&mut self, expected: &str) -> Result<Word<'a>, ConditionError> {
        if self.take("'") {
            let unclosed = || self.error("a quote is never closed");
            let (text, rest) = self.rest.split_once('\'').ok_or_else(unclosed)?;
            self.rest = rest;
            return Ok(Word { text, is_quoted: true });
        }
        let (text, rest) = self.rest.split_at(word_length(self.rest));
        if text.is_empty() {
            return Err(self.error(&format!("{expected} is missing {}", self.place())));
        }
        if text.matches('(').count() > text.matches(')').count() {
            return Err(self.error("a `(` follows a name; put `&&` or `||` between them"));
        }
        self.rest = rest;
        Ok(Word { text: text.trim_end(), is_quoted: false })
    }

    fn operand(&self, word: &Word<'_>) -> Result<Operand, ConditionError> {
        let signal = || Ok(Operand::Signal(word.text.into()));
        if word.is_quoted {
            return signal();
        }
        if let Some(cause) = unsupported_operand(word.text) {
            let advice = "or put a signal with that name in single quotes";
            return Err(self.error(&format!("{} {cause}, {advice}", quoted(word.text))));
        }
        if !word.text.starts_with(|c: char| c.is_ascii_digit() || "+-.−".contains(c)) {
            return signal();
        }
        let number = word.text.parse().ok().filter(|number: &f64| number.is_finite());
        number.map(Operand::Number).ok_or_else(|| {
            let advice =
                "write one as 2.5 or -3, and put a signal with such a name in single quotes";
            self.error(&format!("{} is not a number; {advice}", quoted(word.text)))
        })
    }

    /// Skips spaces, and then `symbol` if it is next.
    fn take(&mut self, symbol: &str) -> bool {
        self.rest = self.rest.trim_start();
        self.rest.strip_prefix(symbol).inspect(|rest| self.rest = rest).is_some()
    }

    /// The error for what follows a complete term.
    fn unexpected(&self) -> ConditionError {
        let quote = "or put a name that holds it in single quotes";
        let cause = match self.rest.chars().next() {
            None => "a `(` is never closed".to_owned(),
            Some(')') => "a `)` has no `(`".to_owned(),
            Some(single @ ('&' | '|' | '=')) if !self.rest.starts_with("==") => {
                format!("`{single}` is not an operator; write `{single}{single}`, {quote}")
            }
            Some('<' | '>' | '=') => {
                "a comparison has one signal or number on each side; join two with `&&`".to_owned()
            }
            Some(_) => format!("`&&` or `||` is missing {}", self.place()),
        };
        self.error(&cause)
    }

    fn place(&self) -> String {
        if self.rest.is_empty() {
            "at the end".into()
        } else {
            format!("before {}", quoted(self.rest))
        }
    }

    fn error(&self, cause: &str) -> ConditionError {
        ConditionError(format!("in the condition {}, {cause}", quoted(self.text)))
    }
}

/// Why one side of a comparison looks like another language's syntax. Taken as a signal's name, it
/// would silently be 0.
fn unsupported_operand(text: &str) -> Option<&'static str> {
    let is_formula = [" + ", " - ", " / ", " % ", "*"].iter().any(|symbol| text.contains(symbol))
        || text.split_once('(').is_some_and(|(function, _)| !function.ends_with(' '));
    if ["true", "false"].iter().any(|flag| text.eq_ignore_ascii_case(flag)) {
        Some("is not a number; test a state as `aim` or `!aim`")
    } else if text.starts_with('"') {
        Some("is text, and signals are numbers; publish a state for each value")
    } else if is_formula {
        Some("is a formula, and conditions have no arithmetic; publish its result as a signal")
    } else {
        None
    }
}

/// The length in bytes of the word that `text` starts with.
fn word_length(text: &str) -> usize {
    let mut open_brackets = 0;
    for (index, letter) in text.char_indices() {
        let starts_a_term = |next: char| next.is_alphanumeric() || "=_('".contains(next);
        match letter {
            '&' | '|' | '<' | '>' | '=' => return index,
            '!' if index == 0 || text[index + 1..].starts_with(starts_a_term) => return index,
            '!' if text[..index].ends_with(char::is_whitespace) => return index,
            '(' if index == 0 => return index,
            ')' if open_brackets == 0 => return index,
            '(' => open_brackets += 1,
            ')' => open_brackets -= 1,
            _ => {}
        }
    }
    text.len()
}

fn quoted(text: &str) -> String {
    let start: String = text.chars().take(MAX_QUOTED_CHARS).collect();
    format!("`{start}{}`", if start.len() < text.len() { "…" } else { "" })
}
