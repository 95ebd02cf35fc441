//! Taking over a room that was played on a device.

use axum::Json;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::response::IntoResponse;
use siembra_table::answers::Handover;
use siembra_table::json::from_json;
use siembra_table::time::Timestamp;

use super::rooms::MadeRoom;
use crate::assets;
use crate::error::{Error, Result};
use crate::limits::{Address, Rate, SHORT_MESSAGE, background};
use crate::system::WallClock;
use crate::web::AppState;
use crate::web::extract::{read_body, stated_size};
use crate::web::origin::BaseUrl;

/// Room for the most changes, at a hundred bytes each.
const LONGEST_HANDOVER: usize = 2 * 1024 * 1024;

/// It is not served as the other large routes are, since it would hold a background thread while
/// it waits for the store.
pub(super) async fn take_over(
    app: AppState,
    BaseUrl(base): BaseUrl,
    address: Address,
    request: Request,
) -> Result<impl IntoResponse> {
    let size = stated_size(request.body(), LONGEST_HANDOVER);
    let _upload = app.limits.uploads.take(address, size).await?;
    let bytes = read_body(request.into_body(), LONGEST_HANDOVER).await?;
    let len = bytes.len();
    let mut handover = background::run(address, async move { read(&bytes) }).await??;

    app.check_password(handover.room.password.take().as_deref())?;
    app.limits.admit(Rate::StoredRoom, address)?;
    // It may store as much as these messages could have on a socket.
    let messages = handover.change_count().max(len / SHORT_MESSAGE);
    app.limits.admit_many(Rate::Message, address, messages)?;

    let (room, token) = (&mut handover.room, handover.token.clone());
    room.language = (room.language.take()).map(|tag| assets::language(&tag).into());
    let (date, uptime) = (Timestamp::now(), app.live.fresh_uptime().await?);
    let replayed = background::run(address, async move { handover.replay(date, uptime) }).await??;
    let (id, founding) = (token.room_id(), replayed.founding.1.clone());
    app.live.take_over(id.watch_id(), replayed).await?;
    let made = MadeRoom::new(&base, id, founding, token);
    Ok((StatusCode::CREATED, Json(made)))
}

/// Parsed JSON takes many times the space of its text, so the text's parts are counted first.
fn read(bytes: &[u8]) -> Result<Handover> {
    let parts = bytes.iter().filter(|byte| b",[{".contains(byte)).count();
    if parts > 6 * Handover::MAX_CHANGES {
        return Err(Handover::too_many_changes().into());
    }
    let handover: Handover = from_json(bytes).map_err(Error::bad_request)?;
    if handover.change_count() > Handover::MAX_CHANGES {
        return Err(Handover::too_many_changes().into());
    }
    Ok(handover)
}
