//! The cookies that a browser holds, and the `Set-Cookie` lines that take it towards those wanted.

use std::collections::HashSet;

use axum::http::{HeaderMap, header};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};

/// The longest that browsers allow.
const LIFE: Duration = Duration::days(400);

/// With nginx's default buffers an answer's headers must fit 4 KiB, and there are others.
const MAX_ANSWER_BYTES: usize = 3200;

/// Something that is kept as one cookie.
pub(super) trait Kept: Sized {
    fn name(&self) -> String;
    fn value(&self) -> String;
    /// `None` if the cookie is of another kind, or damaged.
    fn read(cookie: &Cookie) -> Option<Self>;

    fn cookie(&self) -> Cookie<'static> {
        Cookie::new(self.name(), self.value())
    }
}

/// What it takes of a request's `Cookie` header.
pub(super) fn bytes(cookie: &Cookie) -> usize {
    cookie.name().len() + cookie.value().len() + "=; ".len()
}

/// Keeps the first cookie of each name.
pub(super) fn distinct(cookies: impl Iterator<Item = Cookie<'static>>) -> Vec<Cookie<'static>> {
    let mut names = HashSet::new();
    let is_first = |cookie: &Cookie| names.insert(cookie.name().to_owned());
    cookies.filter(is_first).collect()
}

pub(super) struct Jar {
    /// The oldest first.
    held: Vec<Cookie<'static>>,
    is_secure: bool,
    pub(super) lines: Vec<String>,
}

impl Jar {
    /// Takes in the request's cookies that are `ours`, and never touches any other.
    pub(super) fn new(headers: &HeaderMap, is_secure: bool, ours: fn(&Cookie) -> bool) -> Self {
        let lines = headers.get_all(header::COOKIE).into_iter();
        let cookies =
            lines.flat_map(|line| Cookie::split_parse(String::from_utf8_lossy(line.as_bytes())));
        let cookies = cookies.flatten().filter(ours);
        let own = |it: Cookie| Cookie::new(it.name().to_owned(), it.value().to_owned());
        Self {
            held: distinct(cookies.map(own)),
            is_secure,
            lines: Vec::new(),
        }
    }

    /// The newest first.
    pub(super) fn held<T: Kept>(&self) -> impl Iterator<Item = T> {
        self.held.iter().rev().filter_map(T::read)
    }

    /// The changes that would leave just `wanted`. One with no value deletes its cookie.
    ///
    /// Those that free space come first, so that the `Cookie` header stays within its limit however
    /// few of them an answer makes. A proxy would refuse every later request that passed it.
    pub(super) fn changes_to(&self, wanted: &[Cookie<'static>]) -> Vec<Cookie<'static>> {
        let unwanted = (self.held.iter()).filter(|held| named(wanted, held).is_none());
        let deleted = unwanted.map(|held| Cookie::new(held.name().to_owned(), ""));
        let is_new = |it: &&Cookie| named(&self.held, it).map(Cookie::value) != Some(it.value());
        let mut set: Vec<_> = wanted.iter().filter(is_new).cloned().collect();
        set.sort_by_key(|it| bytes(it) >= named(&self.held, it).map_or(0, bytes));
        deleted.chain(set).collect()
    }

    /// Makes a change, and says whether the answer had space for it.
    pub(super) fn change(&mut self, cookie: Cookie<'static>) -> bool {
        let is_deleted = cookie.value().is_empty();
        // With no `Path`, a browser sends it to this route's folder alone, under any sub-path.
        let line = Cookie::build(cookie.clone())
            .http_only(true)
            .same_site(SameSite::Strict)
            .secure(self.is_secure)
            .max_age(if is_deleted { Duration::ZERO } else { LIFE })
            .to_string();
        let lines = self.lines.iter().chain([&line]);
        let sizes = lines.map(|line| line.len() + "set-cookie: \r\n".len());
        if sizes.sum::<usize>() > MAX_ANSWER_BYTES {
            return false;
        }
        self.lines.push(line);
        self.held.retain(|held| held.name() != cookie.name());
        if !is_deleted {
            self.held.push(cookie);
        }
        true
    }
}

fn named<'a>(cookies: &'a [Cookie<'static>], like: &Cookie) -> Option<&'a Cookie<'static>> {
    cookies.iter().find(|cookie| cookie.name() == like.name())
}
