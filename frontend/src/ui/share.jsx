// A link or other text to pass on: shown whole, with Copy and, where the system has it, Share.

import "./share.css";
import { useRef, useState } from "preact/hooks";
import { Button } from "./controls.jsx";

/**
 * @param {object} props
 * @param {string} props.id Unique in the document.
 * @param {string} props.label
 * @param {string} props.text
 * @param {ShareData} [props.share] Without it there is only Copy.
 */
export function ShareField({ id, label, text, share }) {
  const field = useRef(/** @type {HTMLInputElement | null} */ (null));
  const [tried, setTried] = useState({ text: "", isCopied: false });
  const select = () => field.current?.select();
  const copy = async () => {
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Plain HTTP has no `navigator.clipboard`, and some apps' own browsers refuse it.
      select();
      isCopied = document.execCommand("copy");
    }
    setTried({ text, isCopied });
  };
  const outcome = tried.isCopied ? "Copied." : "Selected: copy it from the field.";
  return (
    <div class="share">
      <label class="field-label" for={id}>
        {label}
      </label>
      <small role="status">{tried.text === text ? outcome : ""}</small>
      <input ref={field} class="field-input" id={id} value={text} readonly translate={false} onClick={select} />
      <div class="share-buttons">
        <Button icon={tried.text === text && tried.isCopied ? "check" : "cards"} class="primary" act={copy}>
          Copy
        </Button>
        {share && "share" in navigator && (
          // It rejects when the player closes the system's sheet.
          <Button icon="share" act={() => navigator.share(share).catch(() => {})}>
            Share
          </Button>
        )}
      </div>
    </div>
  );
}
