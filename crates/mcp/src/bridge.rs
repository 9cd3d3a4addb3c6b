//! Answers MCP's requests: the handshake, the lists of tools and prompts, and each call.

use std::io;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, GetPromptRequestParams,
    GetPromptResponse, GetPromptResult, Implementation, InputResponses, ListPromptsResult,
    ListToolsResult, PaginatedRequestParams, PromptMessage, Role, ServerCapabilities, ServerConfig,
};
use rmcp::service::{NotificationContext, RequestContext, ServerInitializeError};
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::io::{AsyncRead, AsyncWrite};
use vouchsafe_core::crdt::Named;
use vouchsafe_platform::lock;
use vouchsafe_wire::{Answer, Arguments, Status, Tool};

use crate::roots::{self, Roots};
use crate::session::{Options, Session};
use crate::{prompts, tools, transport};

/// Speaks MCP on stdin and stdout until stdin closes.
pub fn serve_stdio(options: Options) -> io::Result<()> {
    // One thread, with calls that block it: they are short, and so are answered in order.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(async {
        let (input, output) = rmcp::transport::io::stdio_pipes();
        serve(options, input, output).await
    });
    // A read of stdin cannot be cancelled, so do not wait for one.
    runtime.shutdown_background();
    outcome
}

/// Speaks MCP until `input` ends and every call has been answered.
pub async fn serve(
    options: Options,
    input: impl AsyncRead + Send + Unpin + 'static,
    output: impl AsyncWrite + Send + Unpin + 'static,
) -> io::Result<()> {
    let stands_aside = options.stands_aside;
    let session = Mutex::new(Session::new(options));
    let bridge = Bridge { session, roots: Roots::default(), stands_aside };
    let (transport, writing) = transport::over(input, output);
    let writing = tokio::spawn(writing);
    let outcome = match bridge.serve(transport).await {
        Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
        Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
        Err(error) => Err(io::Error::other(error)),
    };
    // A client that has stopped reading is no fault of the bridge's.
    writing.await.ok();
    outcome
}

struct Bridge {
    session: Mutex<Session>,
    roots: Roots,
    stands_aside: bool,
}

impl Bridge {
    fn session(&self) -> MutexGuard<'_, Session> {
        lock(&self.session)
    }

    /// Nothing, if a stateless client must first be asked for them.
    async fn roots_for(
        &self,
        carried: (&Option<String>, &Option<InputResponses>),
        context: &RequestContext<RoleServer>,
    ) -> Option<Vec<PathBuf>> {
        if !is_stateless(context) {
            self.roots.ask_once(&context.peer);
            Some(self.roots.folders().await)
        } else if self.session().was_told_its_project() {
            // Asking would cost each call a round trip.
            Some(Vec::new())
        } else {
            self.roots.carried_by(carried, context)
        }
    }

    /// So that the agent is on the settings screen before its first call. If this fails, that call
    /// says why.
    fn introduce(&self, client: &Implementation) {
        if !self.stands_aside {
            self.session().act(&client.name, None, |_| Ok(())).ok();
        }
    }

    fn offered<T>(&self, all: fn() -> Vec<T>) -> Vec<T> {
        if self.stands_aside { Vec::new() } else { all() }
    }
}

impl ServerHandler for Bridge {
    fn get_info(&self) -> ServerConfig {
        let info = ServerConfig::new(
            ServerCapabilities::builder().enable_tools().enable_prompts().build(),
        )
        .with_server_info(Implementation::new("vouchsafe", env!("CARGO_PKG_VERSION")));
        if self.stands_aside { info } else { info.with_instructions(tools::INSTRUCTIONS) }
    }

    async fn on_initialized(&self, context: NotificationContext<RoleServer>) {
        self.roots.ask_once(&context.peer);
        if let Some(client) = context.peer.peer_info() {
            self.introduce(&client.client_info);
        }
    }

    async fn on_roots_list_changed(&self, context: NotificationContext<RoleServer>) {
        self.roots.ask(&context.peer);
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        context: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        if let Some(client) = context.client_info().filter(|_| is_stateless(&context)) {
            self.introduce(&client);
        }
        Ok(ListToolsResult::with_all_items(self.offered(tools::list)))
    }

    async fn list_prompts(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListPromptsResult, ErrorData> {
        Ok(ListPromptsResult::with_all_items(self.offered(prompts::list)))
    }

    async fn get_prompt(
        &self,
        request: GetPromptRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<GetPromptResponse, ErrorData> {
        let name = prompts::Name::of(&request.name)
            .filter(|_| !self.stands_aside)
            .ok_or_else(|| ErrorData::invalid_params("No such prompt. See prompts/list.", None))?;
        let carried = (&request.request_state, &request.input_responses);
        let Some(roots) = self.roots_for(carried, &context).await else {
            return Ok(roots::question().into());
        };
        let fact = request.arguments.as_ref().and_then(|given| given.get("fact")?.as_str());
        let client = context.client_info().map(|client| client.name).unwrap_or_default();
        let open_review = self.session().open_review();
        let text = self.session().act(&client, Some(roots), |it| name.text(it, fact, open_review));
        // Clients show a failed prompt as a bare code, or not at all.
        let refused = |why| prompts::notice(&format!("Tell me that Vouchsafe refused: {why}"));
        let message = PromptMessage::new_text(Role::User, text.unwrap_or_else(refused));
        Ok(GetPromptResult::new(vec![message]).into())
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = Tool::from_name(&request.name)
            .filter(|_| !self.stands_aside)
            .ok_or_else(|| ErrorData::invalid_params("No such tool. See tools/list.", None))?;
        let carried = (&request.request_state, &request.input_responses);
        let Some(roots) = self.roots_for(carried, &context).await else {
            return Ok(roots::question().into());
        };
        if context.ct.is_cancelled() {
            // rmcp sends no answer to a cancelled call.
            return Err(ErrorData::internal_error("The call was cancelled.", None));
        }

        let arguments = Arguments::new(request.arguments.unwrap_or_default());
        let client = context.client_info().map(|client| client.name).unwrap_or_default();
        let outcome =
            self.session().act(&client, Some(roots), |agent| tool.call(agent, &arguments));
        let answer = outcome.unwrap_or_else(Answer::from);
        let json = serde_json::to_value(&answer)
            .map_err(|error| ErrorData::internal_error(error.to_string(), None))?;
        Ok(match answer.status {
            Status::Blocked => CallToolResult::structured_error(json),
            _ => CallToolResult::structured(json),
        }
        .into())
    }
}

/// From protocol 2026-07-28 there is no handshake, and a server sends no requests.
fn is_stateless(context: &RequestContext<RoleServer>) -> bool {
    context.protocol_version().is_some_and(|version| !version.has_initialize())
}
