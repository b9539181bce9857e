//! Serves the live page to the browsers of this computer.
//!
//! The page shows the AI's rules and the server's stats. So it is on the loopback address only, and a request that
//! names another host or comes from another site is refused: a web page that the designer visits can't read it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use bt_workbench::page::Live;

const LONGEST_REQUEST: u64 = 64 << 10;
const TIMEOUT: Duration = Duration::from_secs(15);

/// Starts serving, and gives the page's address. With port 0 the system picks a free one.
pub fn start(live: Arc<Live>, port: u16) -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let address = format!("http://{}/", listener.local_addr()?);
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let live = Arc::clone(&live);
            // An error here means that the browser has gone.
            thread::spawn(move || _ = answer(&live, stream));
        }
    });
    Ok(address)
}

fn answer(live: &Live, mut stream: TcpStream) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(TIMEOUT))?;
    stream.set_write_timeout(Some(TIMEOUT))?;
    let (mut head, mut reader) = (Vec::new(), BufReader::new((&stream).take(LONGEST_REQUEST)));
    while reader.read_until(b'\n', &mut head)? > "\r\n".len() {}

    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(&head).is_ok_and(|status| status.is_complete()) || request.method != Some("GET") {
        return send(&mut stream, "400 Bad Request", "text/plain", "bt watch takes GET requests only.");
    }
    let target = request.path.unwrap_or_default();
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    if !is_own(&request, path, stream.local_addr()?.port()) {
        return send(&mut stream, "403 Forbidden", "text/plain", "bt watch serves only its own page.");
    }
    let monster = form_urlencoded::parse(query.as_bytes()).find(|(name, _)| name == "monster").map(|(_, key)| key);
    match path {
        "/" => send(&mut stream, "200 OK", "text/html", &Live::html()),
        "/game" => send(&mut stream, "200 OK", "application/json", &live.game(monster.as_deref())),
        "/figures" => send(&mut stream, "200 OK", "application/json", &live.figures(monster.as_deref())),
        "/status" => {
            send(&mut stream, "200 OK", "text/event-stream", "retry: 500\n\n")?;
            // Repeating the status finds out whether anyone still listens.
            live.statuses(TIMEOUT).try_for_each(|status| stream.write_all(format!("data: {status}\n\n").as_bytes()))
        }
        _ => send(&mut stream, "404 Not Found", "text/plain", "There is no such page."),
    }
}

fn is_own(request: &httparse::Request, path: &str, port: u16) -> bool {
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    let host = header("host").unwrap_or_default();
    // A link on another site may lead to the page, which holds no data itself.
    let is_link = path == "/" && header("sec-fetch-mode").is_some_and(|mode| mode == "navigate");
    [format!("127.0.0.1:{port}"), format!("localhost:{port}")].contains(&host)
        && header("origin").is_none_or(|origin| origin == format!("http://{host}"))
        && (is_link || header("sec-fetch-site").is_none_or(|site| site == "same-origin" || site == "none"))
}

/// The end of the connection is the end of the body.
fn send(stream: &mut TcpStream, status: &str, kind: &str, body: &str) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {kind}; charset=utf-8\r\nConnection: close\r\nCache-Control: no-store\r\n\
         X-Content-Type-Options: nosniff\r\nX-Frame-Options: DENY\r\nCross-Origin-Resource-Policy: same-origin\r\n\r\n\
         {body}"
    );
    stream.write_all(response.as_bytes())
}
