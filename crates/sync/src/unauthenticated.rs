//! The connections that have not yet shown who they are. Each may hold a megabyte.

use std::collections::VecDeque;

use tokio::task::JoinHandle;

const MAX_WAITING: usize = 64;

#[derive(Default)]
pub(crate) struct Unauthenticated(VecDeque<JoinHandle<()>>);

impl Unauthenticated {
    /// The oldest makes room, so that strangers who stay silent cannot keep a laptop out.
    pub fn admit(&mut self, greeting: impl Future<Output = ()> + Send + 'static) {
        self.0.retain(|waiting| !waiting.is_finished());
        if self.0.len() == MAX_WAITING
            && let Some(oldest) = self.0.pop_front()
        {
            oldest.abort();
        }
        self.0.push_back(tokio::spawn(greeting));
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn one_too_many_ends_only_the_oldest() {
        let mut unauthenticated = Unauthenticated::default();
        let mut callers = Vec::new();
        for _ in 0..=MAX_WAITING {
            let (caller, heard) = oneshot::channel::<()>();
            unauthenticated.admit(async { heard.await.unwrap_or_default() });
            callers.push(caller);
        }
        assert_eq!(unauthenticated.0.len(), MAX_WAITING);
        callers[0].closed().await;
        assert!(callers[1..].iter().all(|caller| !caller.is_closed()));
    }
}
