//! Stands between a client and a test's own server, and loses things on demand.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use lane_tests::postgres::Server;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    /// The server runs the statement, and the connection closes in place of its answer.
    CutAnswer,
    /// The server runs the statement, and the connection is silent from then on.
    SwallowAnswer,
    /// The statement is held up until [`Proxy::deliver_held`], on a silent connection.
    HoldRequest,
}

#[derive(Default)]
pub(crate) struct Controls {
    /// What befalls the next request that has this text in it.
    pub(crate) next: Option<(&'static str, Fault)>,
    /// Every connection that is used meanwhile goes silent for good, as a half-open one is.
    pub(crate) is_silent: bool,
    held: Vec<(TcpStream, Vec<u8>)>,
    is_closed: bool,
}

pub(crate) struct Proxy {
    port: u16,
    controls: Arc<Mutex<Controls>>,
}

impl Proxy {
    pub(crate) fn before(server: &Server) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let (port, server_port) = (listener.local_addr().unwrap().port(), server.port());
        let controls = Arc::new(Mutex::new(Controls::default()));
        let shared = Arc::clone(&controls);
        thread::spawn(move || {
            let clients = listener.incoming().flatten();
            for client in clients.take_while(|_| !shared.lock().unwrap().is_closed) {
                if let Ok(server) = TcpStream::connect(("127.0.0.1", server_port)) {
                    let (controls, struck) = (Arc::clone(&shared), Mutex::default());
                    thread::spawn(move || {
                        Link {
                            client,
                            server,
                            struck,
                        }
                        .relay(&controls);
                    });
                }
            }
        });
        Self { port, controls }
    }

    pub(crate) fn url(&self) -> String {
        format!(
            "postgres://tester@127.0.0.1:{}/postgres?sslmode=disable",
            self.port
        )
    }

    pub(crate) fn controls(&self) -> MutexGuard<'_, Controls> {
        self.controls.lock().unwrap()
    }

    /// Sends the requests that were held up, and waits until the server has run them.
    pub(crate) fn deliver_held(&self) {
        const READY: &[u8] = b"Z\0\0\0\x05I";
        for (mut server, request) in std::mem::take(&mut self.controls().held) {
            server.write_all(&request).unwrap();
            let (mut answer, mut byte) = (Vec::new(), [0]);
            while !answer.ends_with(READY) {
                server.read_exact(&mut byte).unwrap();
                answer.extend(byte);
            }
        }
    }
}

impl Drop for Proxy {
    fn drop(&mut self) {
        self.controls().is_closed = true;
        let _ = TcpStream::connect(("127.0.0.1", self.port));
    }
}

/// One connection through the proxy.
struct Link {
    client: TcpStream,
    server: TcpStream,
    struck: Mutex<Option<Fault>>,
}

impl Link {
    fn relay(&self, controls: &Mutex<Controls>) {
        thread::scope(|scope| {
            scope.spawn(|| self.relay_answers());
            self.relay_requests(controls);
            if *self.struck.lock().unwrap() != Some(Fault::HoldRequest) {
                let _ = self.server.shutdown(Shutdown::Both);
            }
        });
    }

    fn relay_requests(&self, controls: &Mutex<Controls>) {
        while let Some(request) = chunk(&self.client) {
            let (mut controls, mut struck) =
                (controls.lock().unwrap(), self.struck.lock().unwrap());
            if controls.is_silent || struck.is_some() {
                struck.get_or_insert(Fault::SwallowAnswer);
                continue;
            }
            let is_it =
                |(text, _): &mut (&str, _)| String::from_utf8_lossy(&request).contains(*text);
            *struck = controls.next.take_if(is_it).map(|(_, fault)| fault);
            if *struck == Some(Fault::HoldRequest) {
                controls
                    .held
                    .push((self.server.try_clone().unwrap(), request));
            } else {
                drop((controls, struck));
                let _ = (&self.server).write_all(&request);
            }
        }
    }

    /// It peeks before it reads, to leave the answer to a held request for `deliver_held`.
    fn relay_answers(&self) {
        while self.server.peek(&mut [0]).is_ok_and(|len| len > 0) {
            let struck = *self.struck.lock().unwrap();
            match struck {
                None => drop((&self.client).write_all(&chunk(&self.server).unwrap_or_default())),
                Some(Fault::CutAnswer) => break,
                Some(_) => return,
            }
        }
        let _ = self.client.shutdown(Shutdown::Both);
    }
}

fn chunk(mut from: &TcpStream) -> Option<Vec<u8>> {
    from.set_nodelay(true).ok()?;
    let mut chunk = vec![0; 1 << 16];
    let len = from.read(&mut chunk).ok().filter(|&len| len > 0)?;
    chunk.truncate(len);
    Some(chunk)
}
