//! MCP's lines on stdin and stdout. rmcp's own transport takes no batches, and gives up on the
//! calls that are not answered five seconds after the input ends.

use std::collections::{HashMap, VecDeque};
use std::io;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, JsonRpcMessage, RequestId, ServerJsonRpcMessage,
};
use rmcp::transport::Transport;
use rmcp::{ErrorData, RoleServer};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use vouchsafe_platform::lock;

use crate::lines::Lines;
use crate::message::{self, Parcel};

/// With no answer to any call for this long, those still open are taken to be lost.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct LineTransport<R> {
    lines: Lines<R>,
    has_ended: bool,
    output: UnboundedSender<String>,
    /// Read, but not yet handed on.
    inbox: VecDeque<(ClientJsonRpcMessage, Option<Arc<Batch>>)>,
    /// The client's requests that are still to be answered.
    owed: HashMap<RequestId, Option<Arc<Batch>>>,
    /// The bridge's own requests that are.
    asked: Vec<RequestId>,
}

/// Also gives the work of writing, which is done once the transport has gone and all is written.
pub(crate) fn over<R: AsyncRead + Unpin>(
    input: R,
    mut writer: impl AsyncWrite + Unpin,
) -> (LineTransport<R>, impl Future<Output = io::Result<()>>) {
    let (output, mut queued) = unbounded_channel::<String>();
    let writing = async move {
        while let Some(line) = queued.recv().await {
            writer.write_all((line + "\n").as_bytes()).await?;
            writer.flush().await?;
        }
        Ok(())
    };
    let transport = LineTransport {
        lines: Lines::new(input),
        has_ended: false,
        output,
        inbox: VecDeque::new(),
        owed: HashMap::new(),
        asked: Vec::new(),
    };
    (transport, writing)
}

impl<R> LineTransport<R> {
    fn take_in(&mut self, Parcel { readings, is_batch }: Parcel) {
        let batch = is_batch
            .then(|| Arc::new(Batch { answers: Mutex::default(), output: self.output.clone() }));
        for reading in readings {
            match reading {
                Ok(message) => self.inbox.push_back((message, batch.clone())),
                Err(refusal) => self.write(refusal.to_string(), batch.as_deref()),
            }
        }
    }

    /// Notes what a message opens or settles, and says whether to hand it on.
    fn admit(&mut self, message: &ClientJsonRpcMessage, batch: Option<Arc<Batch>>) -> bool {
        match message {
            JsonRpcMessage::Request(request) => {
                self.owed.insert(request.id.clone(), batch);
            }
            JsonRpcMessage::Notification(sent) => {
                if let ClientNotification::CancelledNotification(cancel) = &sent.notification
                    && let Some(id) = &cancel.params.request_id
                {
                    self.owed.remove(id);
                }
            }
            // rmcp would end the session on a stray answer that comes before the handshake.
            JsonRpcMessage::Response(_) | JsonRpcMessage::Error(_) => {
                let at = self.asked.iter().position(|id| Some(id) == answered_by(message));
                return at.map(|at| self.asked.swap_remove(at)).is_some();
            }
        }
        true
    }

    /// If the client no longer reads, its calls are still carried out.
    fn write(&self, json: String, batch: Option<&Batch>) {
        match batch {
            Some(batch) => lock(&batch.answers).push(json),
            None => drop(self.output.send(json)),
        }
    }

    /// rmcp gives up each `receive` in order to send, so every answer cuts this short.
    async fn await_an_answer(&mut self) {
        tokio::time::sleep(PATIENCE).await;
        self.owed.clear();
    }
}

impl<R: AsyncRead + Unpin + Send> Transport<RoleServer> for LineTransport<R> {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        if let JsonRpcMessage::Request(request) = &message {
            self.asked.push(request.id.clone());
        }
        let batch = answered_by(&message).and_then(|id| self.owed.remove(id)).flatten();
        let written = serde_json::to_string(&message).map(|it| self.write(it, batch.as_deref()));
        std::future::ready(written.map_err(io::Error::other))
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            // Of two open requests with one id, rmcp would answer only the first.
            let is_id_in_use = matches!(self.inbox.front(),
                Some((JsonRpcMessage::Request(next), _)) if self.owed.contains_key(&next.id));
            if is_id_in_use {
                self.await_an_answer().await;
            } else if let Some((message, batch)) = self.inbox.pop_front() {
                if self.admit(&message, batch) {
                    return Some(message);
                }
            } else if !self.has_ended {
                match self.lines.next().await {
                    Some(line) => self.take_in(message::read(&line)),
                    None => self.has_ended = true,
                }
            } else if let Some(id) = self.asked.pop() {
                let gone = ErrorData::internal_error("The client has closed its output.", None);
                return Some(JsonRpcMessage::error(gone, Some(id)));
            } else if self.owed.is_empty() {
                return None;
            } else {
                self.await_an_answer().await;
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn answered_by<Q, A, N>(message: &JsonRpcMessage<Q, A, N>) -> Option<&RequestId> {
    match message {
        JsonRpcMessage::Response(response) => Some(&response.id),
        JsonRpcMessage::Error(error) => error.id.as_ref(),
        JsonRpcMessage::Request(_) | JsonRpcMessage::Notification(_) => None,
    }
}

/// Each open request of a batch holds this, so the answers go out when the last is settled.
struct Batch {
    answers: Mutex<Vec<String>>,
    output: UnboundedSender<String>,
}

impl Drop for Batch {
    fn drop(&mut self) {
        let answers = self.answers.get_mut().unwrap_or_else(PoisonError::into_inner);
        if !answers.is_empty() {
            self.output.send(format!("[{}]", answers.join(","))).ok();
        }
    }
}
