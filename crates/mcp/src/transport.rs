//! MCP's lines on stdin and stdout.

use rmcp::RoleServer;
use rmcp::model::{ClientJsonRpcMessage, JsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;

const MAX_LINE_BYTES: usize = 1 << 20;

pub(crate) fn stdio() -> impl Transport<RoleServer> {
    let (input, output) = rmcp::transport::io::stdio_pipes();
    let lines = AsyncRwTransport::new(input, output).with_max_line_length(MAX_LINE_BYTES);
    WithoutStrayAnswers { lines, has_asked: false }
}

/// Drops answers that come before the bridge has asked anything. rmcp would end the session on one
/// that comes before the handshake.
struct WithoutStrayAnswers<T> {
    lines: T,
    has_asked: bool,
}

impl<T: Transport<RoleServer>> Transport<RoleServer> for WithoutStrayAnswers<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.has_asked |= matches!(message, JsonRpcMessage::Request(_));
        self.lines.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            match self.lines.receive().await? {
                JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_) if !self.has_asked => {}
                message => return Some(message),
            }
        }
    }

    async fn close(&mut self) -> Result<(), T::Error> {
        self.lines.close().await
    }
}
