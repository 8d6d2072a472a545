// The operator's key for opening rooms. It is asked for when the service first wants it, and kept.
import { Postponed, isRefusal } from "bobing-client";
import { h } from "./dom.js";
import { bobing } from "./service.js";
import { keep } from "./storage.js";
import { bound, field, form, submit } from "./views/controls.js";
import { closeSheet, openSheet, whenSheetCloses } from "./views/sheet.js";
import { t } from "./words/language.js";

/** @param {boolean} wasWrong @returns {Promise<string>} rejects if the sheet is closed instead */
function askForKey(wasWrong) {
  const draft = { key: "" };
  // A Chinese keyboard types full-width letters, and a header takes only ASCII.
  const typed = () => draft.key.normalize("NFKC").replace(/[^!-~]/g, "");
  const props = { required: true, autocapitalize: "off", spellcheck: false };
  return new Promise((resolve, reject) => {
    const give = () => {
      resolve(typed());
      closeSheet();
    };
    openSheet(t.openingKey, () =>
      form(
        give,
        wasWrong ? h("p", { role: "alert" }, t.openingKeyWrong) : h("p", t.openingKeyHint),
        field(t.openingKeyLabel, h("input", { ...props, ...bound(draft, "key") })),
        submit(t.useOpeningKey),
      ),
    );
    whenSheetCloses(() => reject(new Postponed()));
  });
}

/**
 * Makes a request, and makes it again once the user has given a key that the service takes.
 * @template T
 * @param {() => Promise<T>} request
 * @returns {Promise<T>}
 */
export async function withOpeningKey(request) {
  for (let wasAsked = false; ; wasAsked = true) {
    try {
      return await request();
    } catch (error) {
      if (!isRefusal(error, "opening_key_required")) throw error;
      bobing.openingKey = await askForKey(wasAsked || Boolean(bobing.openingKey));
      keep("opening_key", bobing.openingKey);
    }
  }
}
