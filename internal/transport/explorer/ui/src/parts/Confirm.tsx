import { useState } from "react";

type Props = { label: string; consequence: string; confirmation: string; onConfirm: () => void };

/** A button for what cannot be taken back, which asks first. It goes in a `row`. */
export function Confirm({ label, consequence, confirmation, onConfirm }: Props) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" aria-expanded={asking} onClick={() => setAsking(!asking)}>
        {asking ? "Keep it" : `${label}…`}
      </button>
      {asking && (
        <div className="problem row whole">
          <p className="grow">{consequence}</p>
          <button
            className="primary"
            type="button"
            onClick={() => {
              setAsking(false);
              onConfirm();
            }}
          >
            {confirmation}
          </button>
        </div>
      )}
    </>
  );
}
