// A link code or a recovery code, to take to another device: as a QR code, as text and as a link.

import "./code-to-carry.css";
import { QrCode } from "../ui/qr.jsx";
import { ShareField } from "../ui/share.jsx";
import { useSharedAddress } from "./home-network.jsx";

/** @param {{code: string, label: string, children: import("preact").ComponentChildren}} props */
export function CodeToCarry({ code, label, children }) {
  const { address, isReachable, help } = useSharedAddress();
  const grouped = code.replace(/.{5}(?!$)/g, "$&-");
  const url = `${address}/#/link/${grouped}`;
  return (
    <>
      {help}
      <div class="link-code" role="status">
        {isReachable && <QrCode text={url} label="A QR code of the link" />}
        <strong translate={false}>{grouped.replace(/.{12}/g, "$&\n")}</strong>
      </div>
      <p class="note">{children}</p>
      <ShareField id="link-address" label={label} text={url} share={{ url }} />
    </>
  );
}
