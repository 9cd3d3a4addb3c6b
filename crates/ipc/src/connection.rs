//! A connection to the service on which no wait need be endless, so that a service which has hung
//! holds nobody up.

use std::io::{self, Write};
use std::time::Duration;

use interprocess::ConnectWaitMode;

use crate::Address;

#[cfg(unix)]
pub(crate) type Stream = interprocess::local_socket::Stream;
#[cfg(windows)]
pub(crate) type Stream = interprocess::os::windows::named_pipe::DuplexPipeStream<
    interprocess::os::windows::named_pipe::pipe_mode::Bytes,
>;

/// A socket queues those who call. A named pipe has them wait until the service turns to each.
pub(crate) const BRIEFLY: Duration = Duration::from_millis(if cfg!(windows) { 250 } else { 50 });

/// It fails with `TimedOut` if a service is there, but has not answered.
#[cfg(unix)]
pub(crate) fn connect(address: &Address, _: Duration) -> io::Result<Stream> {
    let options = interprocess::local_socket::ConnectOptions::new().name(address.name()?);
    options.wait_mode(ConnectWaitMode::Timeout(BRIEFLY)).connect_sync()
}

/// As a local socket, it would wait for ever. It fails with `TimedOut` if a service is there, but
/// has not answered.
#[cfg(windows)]
pub(crate) fn connect(address: &Address, patience: Duration) -> io::Result<Stream> {
    let wait = ConnectWaitMode::Timeout(patience);
    Stream::connect_by_path_with_wait_mode(address.path()?.as_os_str(), wait)
}

/// Sends a line, and has `read` take the answer. Without `patience` it waits as long as that takes.
pub(crate) fn exchange<T: Send + 'static>(
    mut stream: Stream,
    line: String,
    patience: Option<Duration>,
    read: fn(Stream) -> io::Result<T>,
) -> io::Result<T> {
    let is_bounded = bound(&stream, patience);
    let talk = move || stream.write_all(line.as_bytes()).and_then(|()| read(stream));
    let Some(patience) = patience.filter(|_| !is_bounded) else { return talk() };
    // The thread ends when the service answers or stops.
    let (done, answer) = std::sync::mpsc::channel();
    std::thread::spawn(move || done.send(talk()).ok());
    answer.recv_timeout(patience).map_err(|_| io::ErrorKind::TimedOut)?
}

/// Whether the system itself will end a wait.
#[cfg(unix)]
fn bound(stream: &Stream, patience: Option<Duration>) -> bool {
    use interprocess::local_socket::traits::Stream as _;
    stream.set_send_timeout(patience).and_then(|()| stream.set_recv_timeout(patience)).is_ok()
}

#[cfg(windows)]
fn bound(_: &Stream, _: Option<Duration>) -> bool {
    false
}
