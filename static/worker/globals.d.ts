/** What the reader is told when there is no network, in each language. The build fills it in. */
declare const OFFLINE: Record<string, string>;
