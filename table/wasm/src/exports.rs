//! What JavaScript sees of the module. Only bytes cross, so it needs no generated glue.

#![expect(
    unsafe_code,
    reason = "to name an import or an export counts as unsafe"
)]

use std::cell::RefCell;
use std::time::Duration;

use crate::Device;

#[link(wasm_import_module = "page")]
unsafe extern "C" {
    /// Milliseconds since any one moment.
    safe fn now() -> f64;
}

fn clock() -> Duration {
    Duration::try_from_secs_f64(now() / 1000.0).unwrap_or_default()
}

thread_local! {
    static DEVICE: RefCell<Device> = RefCell::new(Device::new(clock));
    /// A call, and then its answer.
    static BYTES: RefCell<Vec<u8>> = RefCell::default();
}

/// Makes room for a call of `len` bytes.
#[unsafe(no_mangle)]
extern "C" fn prepare(len: usize) {
    BYTES.set(vec![0; len]);
}

/// Where the call is to be written, or its answer read.
#[unsafe(no_mangle)]
extern "C" fn address() -> *mut u8 {
    BYTES.with_borrow_mut(Vec::as_mut_ptr)
}

/// Answers the call, whose first `name_len` bytes are its name. Returns the answer's length.
#[unsafe(no_mangle)]
extern "C" fn call(name_len: usize) -> usize {
    let bytes = BYTES.take();
    let text = String::from_utf8_lossy(&bytes);
    let (name, body) = text.split_at_checked(name_len).unwrap_or_default();
    let answer = DEVICE.with_borrow_mut(|device| device.call(name, body));
    let len = answer.len();
    BYTES.set(answer.into_bytes());
    len
}
