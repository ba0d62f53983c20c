//! A frame's reader polls, blocks or is awaited.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll, Wake, Waker};
use std::{thread, time::Duration};

use lane_types::durability::{
    Ending, Error, FrameFuture, FrameReader, Leftovers, ParentWriter, Records, RedispatchWriter,
    ResumePoint,
};
use static_assertions::{assert_impl_all, assert_not_impl_any, assert_type_ne_all};

use super::*;

assert_type_ne_all!(ResumePoint<u32>, ParentWriter<u32>, RedispatchWriter<u32>);
assert_impl_all!(ResumePoint<u32>: Send, Sync);
assert_impl_all!(Handle<u32, Lane>: Send, Sync);
assert_impl_all!(Leftovers<u32>: Send, Sync);
assert_impl_all!(FrameFuture<u32>: Send, Sync, Unpin);
assert_impl_all!(Records: Send, Sync, Clone);
assert_impl_all!(Error: Send, Sync, std::error::Error);
assert_not_impl_any!(ResumePoint<u32>: Clone);
assert_not_impl_any!(FrameReader<u32>: Clone);

#[test]
fn polling_and_a_timeout_leave_the_reader_usable() {
    let (writer, reader) = read::<u32, Child>(&in_memory());
    assert!(!reader.has_ended());
    assert!(!reader.wait_timeout(Duration::from_millis(1)));

    thread::spawn(|| writer.complete());
    assert!(reader.wait_timeout(Duration::MAX));
    assert!(reader.has_ended());
    assert_eq!(reader.wait().unwrap().ending, Ending::Completed);
}

#[test]
fn awaiting_needs_no_runtime_and_wakes_the_latest_waker() {
    #[derive(Default)]
    struct Wakes(AtomicUsize);
    impl Wake for Wakes {
        fn wake(self: Arc<Self>) {
            self.0.fetch_add(1, Ordering::Relaxed);
        }
    }
    let (writer, reader) = read::<u32, Child>(&in_memory());
    let mut future = pin!(reader.into_future());
    let mut poll = |waker: &Waker| future.as_mut().poll(&mut Context::from_waker(waker));
    let wakes = Arc::new(Wakes::default());
    assert!(poll(Waker::noop()).is_pending());
    assert!(poll(&Arc::clone(&wakes).into()).is_pending());

    drop(writer);
    assert_eq!(wakes.0.load(Ordering::Relaxed), 1);
    assert!(matches!(poll(Waker::noop()), Poll::Ready(Ok(it)) if it.ending == Ending::Dropped));
}

#[test]
fn the_key_is_free_as_soon_as_the_frame_arrives() {
    let folder = Folder::new();
    for attempt in 1..=30 {
        let (writer, reader) = read::<u32, Worker>(&folder.records);
        thread::spawn(|| drop(writer));
        assert_eq!(reader.wait().unwrap().attempt, attempt);
    }
}

#[test]
fn each_of_several_readers_gets_the_frame() {
    let (mut writer, first) = read::<_, Lane>(&in_memory());
    writer.commit(1).unwrap();
    let second = writer.reader();
    drop(writer);
    let frame = first.wait().unwrap();
    assert_eq!(frame.transcript, [1]);
    assert_eq!(second.wait().unwrap(), frame);
}

#[test]
fn a_frame_travels_as_json_with_a_version() {
    let (mut writer, reader) = read::<_, Worker>(&in_memory());
    writer.commit(u128::MAX).unwrap();
    writer.fail("no model").unwrap();
    let frame = reader.wait().unwrap();
    let json = serde_json::to_string(&frame).unwrap();
    assert_eq!(serde_json::from_str::<Frame<u128>>(&json).unwrap(), frame);

    let start = r#"{"version":1,"key":"job","lane":"worker","attempt":1,"steps":1,"transcript":["#;
    let ending = r#"],"ending":"failed","reason":"no model","times":{"began_at":"#;
    assert!(json.starts_with(start) && json.contains(ending), "{json}");
    let newer = serde_json::from_str::<Frame<u128>>(&json.replacen('1', "2", 1));
    assert!(newer.unwrap_err().to_string().contains("has version 2"));
}
