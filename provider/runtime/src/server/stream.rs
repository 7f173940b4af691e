//! A response of many events, from a hook's thread to the connection. The hook waits while the CLI
//! is behind, so only a few events are ever held.

use std::pin::Pin;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::task::{Context, Poll, ready};

use plugin_proto::provider as proto;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tonic::Status;
use tonic::codegen::tokio_stream::Stream;

use crate::behaviour::interrupted;
use crate::diagnostic::Result;

const MOST_HELD: usize = 32;

pub trait Event: Sized + Send + 'static {
    /// The event that ends a stream which has these diagnostics, if it needs one.
    fn last(diagnostics: Vec<proto::Diagnostic>) -> Option<Self>;
}

/// The end of a stream that a hook sends events into.
///
/// Each event also takes a place in a bounded channel of the standard library, which makes the hook
/// wait. Waiting in tokio's own would panic in a hook that sends from inside `block_on`.
#[derive(Clone)]
pub struct Sender<E> {
    events: UnboundedSender<E>,
    places: SyncSender<()>,
}

pub struct Events<E> {
    events: UnboundedReceiver<E>,
    places: Receiver<()>,
}

pub fn channel<E>() -> (Sender<E>, Events<E>) {
    let (event_sender, events) = unbounded_channel();
    let (place_sender, places) = sync_channel(MOST_HELD);
    (Sender { events: event_sender, places: place_sender }, Events { events, places })
}

impl<E> Sender<E> {
    /// Sends an event, and blocks while the CLI is behind. It fails if the CLI has dropped the
    /// stream.
    pub fn send(&self, event: E) -> Result<()> {
        self.places.send(()).map_err(|_| interrupted())?;
        self.events.send(event).map_err(|_| interrupted())
    }
}

impl<E> Stream for Events<E> {
    type Item = std::result::Result<E, Status>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let event = ready!(self.events.poll_recv(context));
        _ = self.places.try_recv();
        Poll::Ready(event.map(Ok))
    }
}
