//! The MCP bridge: five tools on stdio. It only translates; the core checks every call.

mod bridge;
mod lines;
mod message;
mod prompts;
mod roots;
mod session;
#[cfg(test)]
mod tests;
mod tools;
mod transport;

pub use bridge::{serve, serve_stdio};
pub use session::Options;
