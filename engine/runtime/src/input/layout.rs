//! What the keyboard's layout prints on each key, for prompts.
//!
//! Bindings are physical positions, so the key above S is `KeyW` everywhere. A French keyboard has Z
//! there, and a prompt must say so. Like the locale, the layout is one for the whole process.

use std::sync::atomic::{AtomicU32, Ordering};

use winit::keyboard::KeyCode as Key;

/// The keys that layouts change, each with its character in the US layout. The digits are left out,
/// because every layout prints them in one place, even where they need Shift.
#[rustfmt::skip]
const KEYS: [(Key, char); 37] = {
    use Key::*;
    [
        (KeyA, 'A'), (KeyB, 'B'), (KeyC, 'C'), (KeyD, 'D'), (KeyE, 'E'), (KeyF, 'F'), (KeyG, 'G'),
        (KeyH, 'H'), (KeyI, 'I'), (KeyJ, 'J'), (KeyK, 'K'), (KeyL, 'L'), (KeyM, 'M'), (KeyN, 'N'),
        (KeyO, 'O'), (KeyP, 'P'), (KeyQ, 'Q'), (KeyR, 'R'), (KeyS, 'S'), (KeyT, 'T'), (KeyU, 'U'),
        (KeyV, 'V'), (KeyW, 'W'), (KeyX, 'X'), (KeyY, 'Y'), (KeyZ, 'Z'), (Comma, ','), (Period, '.'),
        (Slash, '/'), (Semicolon, ';'), (Quote, '\''), (BracketLeft, '['), (BracketRight, ']'),
        (Backslash, '\\'), (Minus, '-'), (Equal, '='), (Backquote, '`'),
    ]
};

/// This layout's character for each of `KEYS`, or 0 where it is not known.
static CHARACTERS: [AtomicU32; KEYS.len()] = [const { AtomicU32::new(0) }; KEYS.len()];

/// Asks `character_of` what each key types with no modifier.
#[cfg(any(target_os = "linux", windows))]
pub(crate) fn set_layout(character_of: impl Fn(Key) -> Option<char>) {
    for (key, _) in KEYS {
        if let Some(character) = character_of(key) {
            set_character(key, character);
        }
    }
}

/// Other scripts than Latin are ignored. Their keyboards also have the US letters printed on them.
pub(super) fn set_character(key: Key, character: char) {
    let is_latin = matches!(character, '!'..='~' | '¡'..='ž');
    let mut capitals = character.to_uppercase().filter(|capital| *capital <= 'ž');
    // ß would become SS, and µ a Greek letter.
    let capital = capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(character);
    if let Some(index) = KEYS.iter().position(|(known, _)| is_latin && *known == key) {
        CHARACTERS[index].store(capital.into(), Ordering::Relaxed);
    }
}

/// The character on `key`, unless it is a key that has a name or a digit.
pub(super) fn character(key: Key) -> Option<char> {
    let index = KEYS.iter().position(|(known, _)| *known == key)?;
    match CHARACTERS[index].load(Ordering::Relaxed) {
        0 => Some(KEYS[index].1),
        code => char::from_u32(code),
    }
}

/// The key that has `character` in the US layout.
pub(super) fn us_key(character: char) -> Option<Key> {
    KEYS.iter().find(|(_, known)| *known == character).map(|(key, _)| *key)
}
