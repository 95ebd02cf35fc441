//! Settings that come from the environment.

use std::env;
use std::fmt::Write;

use clap::{Arg, CommandFactory};

use super::Config;

/// A blank in one of these is likelier a secret that went missing than a wish for the default.
const NEVER_BLANK: [&str; 2] = ["SIEMBRA_CREATE_PASSWORD", "SIEMBRA_DATABASE"];

pub(super) fn given(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.trim().is_empty())
}

/// Platforms pass a field that was left empty as a blank variable, which then means the default.
pub(super) fn unless_blank(setting: Arg) -> Arg {
    let name = setting.get_env().and_then(|name| name.to_str());
    let is_blank = |name| env::var(name).is_ok_and(|value| value.trim().is_empty());
    if name.is_some_and(|name| !NEVER_BLANK.contains(&name) && is_blank(name)) {
        setting.env(None)
    } else {
        setting
    }
}

/// Adds to a complaint about some flags which of them were in fact set as variables.
pub(crate) fn naming_variables(complaint: &str) -> String {
    let mut text = complaint.trim_end().to_owned();
    for setting in Config::command().get_arguments() {
        let (Some(long), Some(variable)) = (setting.get_long(), setting.get_env()) else {
            continue;
        };
        let flag = format!("--{long}");
        let is_typed = env::args_os().any(|word| word.to_string_lossy().starts_with(&flag));
        if complaint.contains(&flag) && !is_typed && env::var_os(variable).is_some() {
            let _ = write!(
                text,
                "\n{flag} was set by the variable {}.",
                variable.display()
            );
        }
    }
    text
}
