//! The request that a thread is answering, for code that is given no context: the logger, and
//! [`block_on`](super::block_on).

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Stop;

thread_local! {
    static CURRENT: RefCell<Option<Scope>> = const { RefCell::new(None) };
}

#[derive(Clone)]
pub struct Scope {
    /// The protocol's call, in snake case.
    pub call: &'static str,
    /// The type or function that it is about.
    pub type_name: Option<String>,
    /// The request's number, counted from 1 in each process.
    pub number: u64,
    stop: Arc<Stop>,
}

/// A guard that keeps the thread in its scope until it is dropped.
pub struct Entered;

impl Scope {
    pub fn new(call: &'static str, type_name: Option<&str>, stop: Arc<Stop>) -> Self {
        static REQUESTS: AtomicU64 = AtomicU64::new(1);
        let number = REQUESTS.fetch_add(1, Ordering::Relaxed);
        Self { call, type_name: type_name.map(str::to_owned), number, stop }
    }

    #[must_use]
    pub fn enter(self) -> Entered {
        CURRENT.set(Some(self));
        log::trace!("received the request");
        Entered
    }

    pub fn current() -> Option<Self> {
        // A library may log while its thread ends.
        CURRENT.try_with(|current| current.borrow().clone()).ok()?
    }

    pub fn stop() -> Option<Arc<Stop>> {
        Some(Self::current()?.stop)
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        CURRENT.set(None);
    }
}
