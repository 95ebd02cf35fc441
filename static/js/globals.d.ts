/** Each language's name in itself, by its tag. The build fills it in. */
declare const LANGUAGE_NAMES: Record<string, string>;

/** What a browser that is too old is told, in each language. The build fills it in. */
declare const TOO_OLD: Record<string, string>;

interface ErrorConstructor {
  new (message: string, options: { cause: unknown }): Error;
}

interface Window {
  /** What boot.js has begun. It is missing if the browser is too old. */
  booted?: {
    language: string;
    texts: Promise<import("./texts.js").Texts>;
    synced?: Promise<boolean>;
    early?: { socket: WebSocket; heard: string[]; hasGreeted: boolean };
  };
}

interface Navigator {
  /** Only Apple's browsers have it. It is true in an app on the Home Screen. */
  standalone?: boolean;
}
