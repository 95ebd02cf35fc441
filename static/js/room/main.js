import { showPage } from "../dom.js";
import { startPage } from "../page.js";
import { adoptTokenFromAddress } from "../seats.js";
import { roomIdHere, roomUrl } from "../site.js";
import { readFromTab } from "../storage.js";
import { errorText, t } from "../texts.js";
import { labelPitsOf } from "../words/notation.js";
import { goneScreen, RoomScreen, waitingScreen } from "./screen.js";
import { openSession } from "./session.js";

startPage(async () => {
  await window.booted?.synced;
  const id = roomIdHere();
  if (readFromTab("room")) history.replaceState(history.state, "", roomUrl(id));
  adoptTokenFromAddress(id);
  // A seat's link, opened where the room is already showing, changes only the fragment.
  addEventListener("hashchange", () => location.hash.includes("seat=") && location.reload());

  /** @type {RoomScreen | null} */
  let screen = null;

  const session = openSession(id, {
    onState(state, movement) {
      if (!screen) {
        labelPitsOf(state.game);
        screen = new RoomScreen(session, state);
        showPage(screen.element);
      }
      screen.table.show(state, movement);
    },
    onChange: render,
  });
  render();

  function render() {
    if (session.link === "gone") {
      document.title = t(session.deleted ? "gone.deleted" : "gone.heading");
      for (const sheet of document.querySelectorAll("dialog")) sheet.close();
      showPage(goneScreen(session.deleted));
    } else if (screen) {
      screen.render();
    } else {
      showPage(waitingScreen(session.problem ? errorText(session.problem) : t("link.connecting")));
    }
  }
});
