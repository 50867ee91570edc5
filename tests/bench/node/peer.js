// The peer: boardgame.io with flat-file storage, and a game whose one move checks a box.
const { Server, FlatFile } = require("boardgame.io/server");
const { INVALID_MOVE } = require("boardgame.io/core");

const [port, dir, sheet] = process.argv.slice(2);

const game = {
  name: "sheet",
  setup: () => ({ traits: JSON.parse(sheet) }),
  // Its undo stack would grow with every move, and slow it down.
  disableUndo: true,
  moves: {
    check: ({ G }, index) => {
      const trait = G.traits[index];
      if (trait.checked >= trait.boxes) return INVALID_MOVE;
      trait.checked += 1;
    },
  },
};

const server = Server({ games: [game], db: new FlatFile({ dir }), origins: [false] });
server.app.listen = (number, ready) => server.app.server.listen(number, "127.0.0.1", ready);
server.run(Number(port));
