//! Saves an edited text file with the encoding and line endings that it had.

use std::io;

use sightline_sim::text;

const BYTE_ORDER_MARKS: [(Charset, &[u8]); 3] = [
    (Charset::Utf8, b"\xEF\xBB\xBF"),
    (Charset::Utf16Le, b"\xFF\xFE"),
    (Charset::Utf16Be, b"\xFE\xFF"),
];

#[derive(Clone, Copy, Default)]
enum Charset {
    #[default]
    Utf8,
    Utf16Le,
    Utf16Be,
}

/// How a file stores its text. The default is UTF-8 with LF and no byte order mark.
#[derive(Clone, Copy, Default)]
pub(crate) struct Encoding {
    charset: Charset,
    byte_order_mark: &'static [u8],
    has_crlf: bool,
}

impl Encoding {
    /// Returns a file's text, with LF line endings, and the encoding to save it in again.
    pub(crate) fn decode(bytes: &[u8]) -> io::Result<(String, Self)> {
        let text = io::read_to_string(text::decode(bytes))?;
        let marked = BYTE_ORDER_MARKS.into_iter().find(|(_, mark)| bytes.starts_with(mark));
        let (charset, byte_order_mark) = marked.unwrap_or_default();
        let encoding = Self { charset, byte_order_mark, has_crlf: text.contains("\r\n") };
        Ok((text.replace("\r\n", "\n"), encoding))
    }

    /// The inverse of [`decode`](Self::decode).
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let text = text.replace('\n', if self.has_crlf { "\r\n" } else { "\n" });
        let mut bytes = self.byte_order_mark.to_vec();
        match self.charset {
            Charset::Utf8 => bytes.extend(text.bytes()),
            Charset::Utf16Le => bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes)),
            Charset::Utf16Be => bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes)),
        }
        bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_encoding_round_trips() {
        let files: [&[u8]; 4] = [
            b"\xC3\xA9\n",
            b"\xEF\xBB\xBF\xC3\xA9\r\n",
            b"\xFF\xFE\xE9\0\r\0\n\0",
            b"\xFE\xFF\0\xE9\0\n",
        ];
        for bytes in files {
            let (text, encoding) = Encoding::decode(bytes).unwrap();
            assert_eq!(text, "é\n");
            assert_eq!(encoding.encode(&text), bytes);
        }
    }
}
