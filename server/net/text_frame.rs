//! A message as it goes over a WebSocket.

use tokio_tungstenite::tungstenite::Bytes;
use tokio_tungstenite::tungstenite::protocol::frame::FrameHeader;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

/// A text with its frame's header. A server's frames have no mask, so all who are sent it share
/// these bytes, and no socket needs a copy.
#[derive(Clone, Debug)]
pub(crate) struct TextFrame(Bytes);

impl From<String> for TextFrame {
    fn from(text: String) -> Self {
        let header = FrameHeader {
            opcode: OpCode::Data(Data::Text),
            ..FrameHeader::default()
        };
        let (length, mut bytes) = (text.len() as u64, text.into_bytes());
        // Writing to a vector cannot fail.
        let _ = header.format(length, &mut bytes);
        bytes.rotate_right(header.len(length));
        Self(bytes.into())
    }
}

impl TextFrame {
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[cfg(test)]
    pub(crate) fn text(&self) -> &str {
        let mut cursor = std::io::Cursor::new(self.bytes());
        let (_, length) = FrameHeader::parse(&mut cursor).unwrap().unwrap();
        let text = &self.bytes()[usize::try_from(cursor.position()).unwrap()..];
        assert_eq!(text.len() as u64, length);
        str::from_utf8(text).unwrap()
    }
}
