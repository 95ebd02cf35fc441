// Serves /t and /t/CODE, where a tournament is made or found, and /t/ID.

import { lastPartOfPath, served } from "../../net/site.ts";
import { startPage } from "../../ui/page.tsx";
import { sheetsWith } from "../../ui/shell-sheets.tsx";
import { followAddress, readAddress } from "./effects/address.ts";
import { followKeeping } from "./effects/keeping.ts";
import { followLink } from "./effects/link.ts";
import { entrancePage } from "./entrance.tsx";
import { reduceTournament, startTournament } from "./state/reduce.ts";
import { holds } from "./state/sheets.ts";
import { isWall, type Tournament, type TournamentEvent, type TournamentSheet } from "./state/tournament.ts";
import { TournamentView } from "./view/screen.tsx";
import { TournamentSheetView } from "./view/sheets.tsx";
import { tabTitle } from "./view/words.ts";

/** Anything shorter is taken for a code. */
const SHORTEST_ID = 16;

const id = served("root") === "./" ? "" : lastPartOfPath();

if (id.length < SHORTEST_ID) startPage(entrancePage(id));
else {
  startPage<Tournament, TournamentEvent, TournamentSheet>({
    start: (shell) => startTournament(shell, { id, ...readAddress() }),
    reduce: reduceTournament,
    effects(store) {
      for (const follow of [followKeeping, followLink, followAddress]) follow(store);
    },
    View: TournamentView,
    sheets: sheetsWith(TournamentSheetView),
    holds,
    title: tabTitle,
    game: ({ state }) => state?.game,
    mayCall: (page, watchId) => page.state !== null && !isWall(page) && page.state.watch_id !== watchId,
    focusAfterLoss: [".own button", ".desk .primary", '[data-action="menu"]'],
  });
}
