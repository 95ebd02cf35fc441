//! Reading and writing JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// Writes one of the server's own types.
pub fn to_json(value: &impl Serialize) -> String {
    // Most entries of a log then need only one allocation.
    write_json(value, 512)
}

pub(crate) fn write_json(value: &impl Serialize, capacity: usize) -> String {
    let mut json = Vec::with_capacity(capacity);
    serde_json::to_writer(&mut json, value)
        .expect("no type here has a map key or a value that JSON lacks");
    String::from_utf8(json).expect("JSON is UTF-8")
}

/// Reads a client's JSON object. The error names the field at fault.
pub fn from_json<T: DeserializeOwned>(json: &[u8]) -> Result<T, String> {
    // Serde would also take an array for a struct.
    if !json.trim_ascii_start().starts_with(b"{") {
        return Err("expected a JSON object".into());
    }
    serde_json::from_slice(json).map_err(|error| {
        // Tracking the path is slower, so only input that has failed pays for it.
        let again = &mut serde_json::Deserializer::from_slice(json);
        match serde_path_to_error::deserialize::<_, T>(again) {
            Err(located) => located.to_string(),
            Ok(_) => error.to_string(),
        }
    })
}
