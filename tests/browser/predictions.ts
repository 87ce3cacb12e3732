// Answers, with the browser client's own code, the cases that test_prediction.py writes to stdin.
import { readFileSync } from "node:fs";
import { predictor as link } from "../../client_web/src/games/link/predict";
import { predictor as match3 } from "../../client_web/src/games/match3/predict";
import { boardFrom, tileOn } from "../../client_web/src/model/board";
import { PredictedBoard } from "../../client_web/src/model/prediction";

const predictorFor = (rules) => ({ link, match3 })[rules.game](rules);
const placed = (board) => board.tiles.map(({ id, row, column }) => [id, row, column]);

function verdicts({ rules, layout, moves }) {
  const board = boardFrom(layout);
  return moves.map(([a, b]) => {
    const verdict = predictorFor(rules)(board, tileOn(board, a), tileOn(board, b));
    return verdict.steps ?? verdict;
  });
}

/** Makes each move with the answers to the last `lag` moves still on their way. */
function lagging({ rules, layout, turns, lag }) {
  const predicted = new PredictedBoard(boardFrom(layout), predictorFor(rules));
  const answers = [];
  const sent = turns.map(({ tiles, steps }) => {
    while (answers.length > lag) predicted.answer(answers.shift());
    const { mustSend } = predicted.add(tiles);
    if (mustSend) answers.push(steps);
    return mustSend;
  });
  for (const steps of answers) predicted.answer(steps);
  return { sent, tiles: placed(predicted.board) };
}

const cases = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(cases.map((one) => (one.turns ? lagging(one) : verdicts(one)))));
