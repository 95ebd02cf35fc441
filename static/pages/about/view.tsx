import { Fragment, type JSX } from "preact";
import { useShell } from "../../ui/context.ts";
import { Problem } from "../../ui/controls.tsx";
import { errorText, t } from "../../words/texts.ts";

const TOPICS = ["stored", "kept", "browser", "report"];
/** How long the server keeps a room that nobody has joined. */
const UNSTARTED_DAYS = 7;

/** `contact` is as the operator wrote it. */
function Contact({ contact }: { contact: string }): JSX.Element {
  const isMail = /^[^\s@:]+@[^\s@]+$/.test(contact);
  const href = isMail ? `mailto:${contact}` : /^(https?:\/\/|mailto:)\S+$/.test(contact) && contact;
  return <p class="contact">{href ? <a href={href}>{contact}</a> : <bdi>{contact}</bdi>}</p>;
}

export function AboutView(): JSX.Element {
  const [{ addresses }] = useShell();
  if (!addresses || typeof addresses === "string")
    return <Problem text={addresses === "late" && errorText("unreachable")} />;
  const { contact, keep_days, version } = addresses;
  return (
    <>
      <h1>{t("home.about")}</h1>
      <p>{t("about.lead", { version })}</p>
      {TOPICS.map((topic) => (
        <Fragment key={topic}>
          <h2>{t(`about.${topic}`)}</h2>
          <p>{t(`about.${topic}.text`, { count: keep_days, unstarted: Math.min(UNSTARTED_DAYS, keep_days) })}</p>
        </Fragment>
      ))}
      {contact ? <Contact contact={contact.trim()} /> : <p class="quiet">{t("about.no_contact")}</p>}
    </>
  );
}
