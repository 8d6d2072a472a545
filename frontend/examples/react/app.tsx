// With `make run` going, run this in frontend/:
//   npm ci && npm run build && npm start --workspace examples/react
import { Bobing, type Room } from "bobing-client";
import { StrictMode, useState, useSyncExternalStore } from "react";
import { createRoot } from "react-dom/client";

const bobing = new Bobing("http://127.0.0.1:8000");
const [code, options] = [location.hash.slice(1), { story: 5 }];
const room = code
  ? await bobing.room(code, options)
  : await bobing.openRoom({ dice_mode: "either" }, options);
location.hash = room.code;

function Table({ room }: { room: Room }) {
  const state = useSyncExternalStore(room.subscribe, () => room.state);
  const story = useSyncExternalStore(room.subscribe, () => room.story);
  const me = useSyncExternalStore(room.subscribe, () => room.player);
  const [problem, setProblem] = useState("");

  const act = (command: Promise<unknown>) =>
    command.then(
      () => setProblem(""),
      (error: Error) => setProblem(error.message),
    );
  const name = (id?: string) => state.players.find((player) => player.id === id)?.name;
  const thrown = state.last_throw?.event;
  const headlines = {
    lobby: `Room ${room.code}`,
    playing: state.turn?.player === me ? "Your turn" : `${name(state.turn?.player)} to throw`,
    finished: `Champion: ${name(state.winners[0]) ?? "nobody"}`,
  };

  return (
    <main>
      <h1>{headlines[state.status]}</h1>
      {thrown?.type === "RollRecorded" && <p role="status">{thrown.dice.join(" ")}</p>}
      {!me && (
        <form action={(form) => act(room.join({ name: String(form.get("name")) }))}>
          <input name="name" aria-label="Your name" required /> <button>Join</button>
        </form>
      )}
      {room.role && state.status === "lobby" && (
        <button onClick={() => act(room.start())}>Start</button>
      )}
      {me && state.turn?.player === me && <button onClick={() => act(room.roll())}>Roll</button>}
      {room.role && state.last_throw && <button onClick={() => act(room.undo())}>Undo</button>}
      <p role="alert">{problem}</p>
      <ul>
        {state.players.map(({ id, name, holds }) => (
          <li key={id}>
            {name}: {Object.values(holds).reduce((sum, count) => sum + count)}
          </li>
        ))}
      </ul>
      {story.map(({ seq, text, undone }) => (
        <p key={`${seq} ${text}`}>{undone ? <s>{text}</s> : text}</p>
      ))}
    </main>
  );
}

createRoot(document.getElementById("app")!).render(
  <StrictMode>
    <Table room={room} />
  </StrictMode>,
);
