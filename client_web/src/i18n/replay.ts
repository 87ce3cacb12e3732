import { phrases } from "./phrases";

export const text = phrases({
  replay: ["Replay", "回放", "重播"],
  games: ["Games", "各局", "各局"],
  nextGame: ["Next game", "下一局", "下一局"],
  play: ["Play", "播放", "播放"],
  pause: ["Pause", "暂停", "暫停"],
  previousMove: ["Previous move", "上一步", "上一步"],
  nextMove: ["Next move", "下一步", "下一步"],
  previousChange: ["Previous change of lead", "上一次反超", "上一次逆轉"],
  nextChange: ["Next change of lead", "下一次反超", "下一次逆轉"],
  speed: ["Speed", "速度", "速度"],
  time: ["Time", "播放进度", "播放進度"],
  moveOf: (made: number, all: number) => [
    `Move ${made} of ${all}`,
    `第 ${made} / ${all} 步`,
    `第 ${made} / ${all} 步`,
  ],
  keys: [
    "Space plays and pauses. ← → step by move, or by 5 seconds with Shift. [ ] go to a change of lead. − + set the speed. Click a board to follow its moves alone.",
    "空格播放或暂停；← → 逐步查看，按住 Shift 则跳 5 秒；[ ] 跳到反超的一步；− + 调整速度。点击棋盘可只看这位玩家的每一步。",
    "空白鍵播放或暫停；← → 逐步查看，按住 Shift 則跳 5 秒；[ ] 跳到逆轉的一步；− + 調整速度。點一下棋盤可只看這位玩家的每一步。",
  ],
  shown: (shown: number, all: number) => [
    `Showing ${shown} of ${all} players`,
    `显示 ${all} 位玩家中的 ${shown} 位`,
    `顯示 ${all} 位玩家中的 ${shown} 位`,
  ],
  pickUpTo: (most: number) => [
    `Choose up to ${most}.`,
    `最多选 ${most} 位。`,
    `最多選 ${most} 位。`,
  ],
  keep: ["Share or keep it", "分享与保存", "分享與儲存"],
  replayLink: ["Link to this replay", "回放链接", "重播連結"],
  download: ["Download as JSON", "下载 JSON 文件", "下載 JSON 檔案"],
  missing: ["There is no such replay yet", "暂时找不到这个回放", "暫時找不到這個重播"],
  missingWhy: [
    "It opens here by itself once the match is over and its spectators have seen the end. If that was long ago, the replay has expired or the link is wrong.",
    "比赛结束且观众看完后，回放会自动在这里打开。如果比赛早已结束，则是回放已过期或链接有误。",
    "比賽結束且觀眾看完後，重播會自動在這裡開啟。如果比賽早已結束，則是重播已過期或連結有誤。",
  ],
  fromFile: [
    "This replay came from a file. Its moves follow the rules, but this server cannot vouch for who made them, or when.",
    "这个回放来自上传的文件。其中每一步都符合规则，但本服务器无法证实玩家身份和用时。",
    "這個重播來自上傳的檔案。其中每一步都符合規則，但本伺服器無法證實玩家身分和用時。",
  ],

  ghosts: ["Race the ghost", "挑战幽灵", "挑戰幽靈"],
  ghostsAre: [
    "Play this board against a player's recorded moves. It is unrated.",
    "用同一个棋盘，和玩家当时的操作记录比一场。不计等级分。",
    "用同一個棋盤，和玩家當時的操作紀錄比一場。不計積分。",
  ],
  noBattleGhosts: [
    "A battle has no ghosts: one could not answer your attacks.",
    "对攻无法挑战幽灵：幽灵没办法回应你的进攻。",
    "對攻無法挑戰幽靈：幽靈沒辦法回應你的進攻。",
  ],
  ghost: ["Whom to race", "挑战对象", "挑戰對象"],
  ghostOfGame: (number: number) => [
    `Whom to race, from game ${number}`,
    `挑战对象（第 ${number} 局）`,
    `挑戰對象（第 ${number} 局）`,
  ],
  scoreInTime: (score: string, time: string) => [
    `${score} in ${time}`,
    `${score}，用时 ${time}`,
    `${score}，用時 ${time}`,
  ],
  raceGhost: ["Start the race", "开始挑战", "開始挑戰"],
  challengeLink: ["Send it as a challenge", "把挑战发给朋友", "把挑戰傳給朋友"],
  canYouBeat: (name: string) => [
    `Can you beat ${name}?`,
    `你能赢过 ${name} 吗？`,
    `你能贏過 ${name} 嗎？`,
  ],
  challengeIs: [
    "You get the same board, and race a ghost that repeats their moves. It is unrated, and the countdown starts at once.",
    "你会拿到同一个棋盘，幽灵会重现对方当时的每一步。不计等级分，点击后立即开始倒计时。",
    "你會拿到同一個棋盤，幽靈會重現對方當時的每一步。不計積分，按下後立即開始倒數。",
  ],

  chooseFile: ["Choose a file", "选择文件", "選擇檔案"],
  orDrop: ["or drop it here", "或把文件拖到这里", "或把檔案拖曳到這裡"],
  filesAre: [
    "Any replay's page offers its JSON file. The server checks every move in it, then keeps it for 7 days under a link that you can share.",
    "每个回放页面都可以下载 JSON 文件。服务器会核对其中的每一步，并保留 7 天，期间可通过链接分享。",
    "每個重播頁面都可以下載 JSON 檔案。伺服器會核對其中的每一步，並保留 7 天，期間可透過連結分享。",
  ],
  checking: (name: string) => [`Checking ${name}…`, `正在核对 ${name}…`, `正在核對 ${name}…`],
  notOpened: (name: string) => [
    `${name} was not opened.`,
    `无法打开 ${name}。`,
    `無法開啟 ${name}。`,
  ],
  noRoomForFile: [
    "The replay is valid, but this server's operator allows no room for it.",
    "回放有效，但本服务器的管理员没有为它留出空间。",
    "重播有效，但本伺服器的管理員沒有為它保留空間。",
  ],
  tooLarge: ["A file may have at most 6 MB.", "文件不能超过 6 MB。", "檔案不能超過 6 MB。"],
  tooLong: [
    "A replay can be shown with up to 20,000 moves.",
    "最多只能播放 20,000 步的回放。",
    "最多只能播放 20,000 步的重播。",
  ],
});
