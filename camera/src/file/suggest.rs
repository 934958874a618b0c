//! "Did you mean" suggestions for misspelt names.

/// The least Jaro-Winkler similarity that is worth suggesting.
const MIN_SIMILARITY: f64 = 0.7;
/// The comparison takes quadratic time, so only the start of a long word is compared.
const MAX_COMPARED_CHARS: usize = 120;

/// The name in `valid` that is most similar to `word`, if any is similar enough. Case is ignored.
pub fn nearest<'a>(word: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(MAX_COMPARED_CHARS).collect();
    valid
        .into_iter()
        .map(|candidate| (strsim::jaro_winkler(&word, &candidate.to_lowercase()), candidate))
        .filter(|(similarity, _)| *similarity >= MIN_SIMILARITY)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}
