//! One camera's tracks.

use serde::{Deserialize, Serialize};

use super::error::ClipError;
use super::keys::{self, EasingName, Key, Number};
use super::unknown_keys::UnknownKeys;
use crate::cues::{Channel, Channels};
use crate::file::nearest;
use crate::math::Easing;

/// The tracks of one camera in a [`Clip`](super::Clip): at most one for each channel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tracks(pub(super) Vec<(Channel, Vec<Key<Number>>)>);

impl Tracks {
    /// The value of each channel that has a track. Before its first key and after its last, a
    /// track keeps that key's value.
    pub fn sample(&self, time_s: f64) -> Channels {
        let mut channels = Channels::default();
        for (channel, keys) in &self.0 {
            channels.set(*channel, Number::at(keys, time_s));
        }
        channels
    }
}

/// A track as it is written in a file.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(super) struct TrackJson {
    channel: String,
    keyframes: Vec<Key<Number>>,
    #[serde(flatten, skip_serializing)]
    unknown: UnknownKeys,
}

impl TrackJson {
    fn new(channel: Channel, keyframes: Vec<Key<Number>>) -> Self {
        Self { channel: channel.name().to_owned(), keyframes, unknown: UnknownKeys::default() }
    }

    pub(super) fn add(
        tracks: &mut Vec<Self>,
        channel: Channel,
        time: f64,
        value: f64,
        easing: Easing,
    ) {
        let key = Key {
            time,
            value: Number { value },
            easing: EasingName::Known(easing),
            unknown: UnknownKeys::default(),
        };
        match tracks.iter_mut().find(|track| track.channel == channel.name()) {
            Some(track) => track.keyframes.push(key),
            None => tracks.push(Self::new(channel, vec![key])),
        }
    }

    pub(super) fn all(tracks: &Tracks) -> Vec<Self> {
        tracks.0.iter().map(|(channel, keys)| Self::new(*channel, keys.clone())).collect()
    }

    pub(super) fn check(
        written: Vec<Self>,
        duration_s: f64,
        mut warn: impl FnMut(String),
    ) -> Result<Tracks, ClipError> {
        let mut tracks = Tracks::default();
        for mut track in written {
            let place = format!("track `{}`", track.channel);
            let channel = track
                .check_and_sort(&tracks, duration_s, |warning| warn(format!("{place}: {warning}")));
            tracks.0.push((channel.map_err(|error| error.within(place))?, track.keyframes));
        }
        Ok(tracks)
    }

    fn check_and_sort(
        &mut self,
        earlier: &Tracks,
        duration_s: f64,
        mut warn: impl FnMut(String),
    ) -> Result<Channel, ClipError> {
        let named =
            Channel::ALL.iter().find(|channel| channel.name().eq_ignore_ascii_case(&self.channel));
        let Some(&channel) = named else {
            let names: Vec<_> = Channel::ALL.iter().map(|channel| channel.name()).collect();
            let list = names.join(", ");
            return Err(ClipError::new(match nearest(&self.channel, names) {
                Some(near) => {
                    format!("unknown channel: did you mean `{near}`? The channels are {list}")
                }
                None => format!("unknown channel; the channels are {list}"),
            }));
        };
        if earlier.0.iter().any(|(other, _)| *other == channel) {
            return Err(ClipError::new("it repeats the channel of an earlier track"));
        }
        let is_invalid_zoom =
            |key: &Key<Number>| channel == Channel::Zoom && key.value.value <= 0.0;
        if let Some(index) = self.keyframes.iter().position(is_invalid_zoom) {
            return Err(ClipError::new(format!("key {}: a zoom must be above 0", index + 1)));
        }
        for warning in self.unknown.take_warnings(&["channel", "keyframes"]) {
            warn(warning);
        }
        keys::check_and_sort(&mut self.keyframes, duration_s, warn)?;
        Ok(channel)
    }
}
