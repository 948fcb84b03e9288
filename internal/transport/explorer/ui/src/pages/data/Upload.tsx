import { useState } from "react";
import { useSignedIn } from "../../api/session";
import { KeyForm } from "../../parts/SignIn";
import { FollowedJob } from "./Job";
import { Preview } from "./Preview";

export function Upload() {
  const signedIn = useSignedIn();
  const [file, setFile] = useState<File | null>(null);
  const [job, setJob] = useState<string | null>(null);
  const [dragging, setDragging] = useState(false);

  function queued(id: string) {
    setFile(null);
    setJob(id);
  }

  if (file && signedIn) return <Preview file={file} onQueued={queued} onClose={() => setFile(null)} />;
  return (
    <div className="upload stack tight">
      <label className="drop" data-dragging={dragging}>
        <span className="title">Drop a file of reviews or wines here, or choose one</span>
        <span className="hint">
          CSV, Excel, JSON, Parquet or saved pages, compressed or not. You see a preview before anything is written.
        </span>
        <input
          type="file"
          onDragEnter={() => setDragging(true)}
          onDragLeave={() => setDragging(false)}
          onDrop={() => setDragging(false)}
          onChange={({ target }) => {
            setFile(target.files?.[0] ?? null);
            setJob(null);
            target.value = "";
          }}
        />
      </label>
      {/* Without a key, a large file would be sent only to be refused. */}
      {file && (
        <div className="problem locked stack tight">
          <strong role="alert">Reading {file.name} needs a key.</strong>
          <KeyForm />
        </div>
      )}
      {job && <FollowedJob id={job} />}
    </div>
  );
}
