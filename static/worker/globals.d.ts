/** What the reader is told when there is no network, in each language. The build fills it in. */
declare const OFFLINE: Record<string, string>;

/** What a build's pages are made from. A cache keeps its own, so this is a stored format. */
interface Site {
  build: string;
  /** The digest of `files.json`, which lists the build's files with theirs. */
  fileList: string;
  games: string[];
  /** The HTML, in which `{{page}}`, `{{game}}` and `{{root}}` are still to be filled in. */
  document: string;
  headers: [string, string][];
}

/** The server puts it before the script. */
declare const SITE: Site;
