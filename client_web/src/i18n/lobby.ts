import { phrases } from "./phrases";
import { counted } from "./units";

export const text = phrases({
  summary: (board: string, goal: string) => [
    `${board}. ${goal}. `,
    `${board}。${goal}。`,
    `${board}。${goal}。`,
  ],
  firstTo: (games: number) => [
    `First to ${games} games. `,
    `先赢 ${games} 局者胜。`,
    `先贏 ${games} 局者獲勝。`,
  ],
  turned: [
    "The board will be turned to fit this screen, so down is to the right. ",
    "棋盘会旋转以适应屏幕，“向下”将变成向右。",
    "棋盤會旋轉以配合螢幕，「向下」會變成向右。",
  ],
  chosenSeed: [
    "The host chose the seed, and may know the board.",
    "房主指定了种子，可能事先知道棋盘。",
    "房主指定了種子，可能事先知道棋盤。",
  ],
  cramped: (names: string[]) => [
    `The tiles will be small on the screen of ${names.join(", ")}. A smaller board would be fairer.`,
    `在 ${names.join("、")} 的屏幕上方块会很小，换个小一点的棋盘更公平。`,
    `在 ${names.join("、")} 的螢幕上方塊會很小，換個小一點的棋盤比較公平。`,
  ],
  seats: ["Seats", "座位", "座位"],
  host: ["host", "房主", "房主"],
  away: ["Away", "离线", "離線"],
  isReady: ["Ready", "已准备", "已準備"],
  notReady: ["Not ready", "未准备", "未準備"],
  ready: ["Ready", "准备", "準備"],
  unready: ["Not ready after all", "取消准备", "取消準備"],
  remove: (name: string) => [`Remove ${name}`, `移出 ${name}`, `移出 ${name}`],
  rename: (name: string) => [`Rename ${name}`, `给 ${name} 改名`, `替 ${name} 改名`],
  renamePlayer: ["Rename the player", "给玩家改名", "替玩家改名"],
  newName: [
    "New name, which they cannot change",
    "新名字（玩家无法改回）",
    "新名字（玩家無法改回）",
  ],
  giveName: ["Rename", "改名", "改名"],
  generatedNames: ["Generated names", "使用随机名字", "使用隨機名字"],
  nobodyTypes: ["Nobody types their own.", "玩家不能自己起名。", "玩家不能自己取名。"],
  free: (seats: number) => [
    `Waiting for ${seats === 1 ? "one more player" : `${seats} more`}…`,
    `还差 ${seats} 人…`,
    `還差 ${seats} 人…`,
  ],
  joinTeam: (team: string) => [`Join ${team}`, `加入${team}`, `加入${team}`],
  moveTo: (name: string, team: string) => [
    `Move ${name} to ${team}`,
    `把 ${name} 移到${team}`,
    `把 ${name} 移到${team}`,
  ],
  shuffle: ["Shuffle the teams", "随机分队", "隨機分隊"],
  uneven: (count: number, team: string) => [
    `The race waits for even teams: ${counted(count, "player")} must move to ${team}.`,
    `两队人数相同才能开始：需要 ${count} 人换到${team}。`,
    `兩隊人數相同才能開始：需要 ${count} 人換到${team}。`,
  ],
  addBot: ["Add a bot", "添加机器人", "加入電腦"],
  noSeat: ["This room has no seat for you.", "你无法在这个房间入座。", "你無法在這個房間入座。"],
  takeSeat: ["Take the free seat", "入座", "入座"],
  watching: [
    "You are watching. The race starts when the players are ready.",
    "你正在观战。玩家都准备好后比赛开始。",
    "你正在觀戰。玩家都準備好後比賽就會開始。",
  ],
  lockedOut: [
    "The room is locked, so you are watching.",
    "房间已锁定，你正在观战。",
    "房間已鎖定，你正在觀戰。",
  ],
  spectators: (count: number) => [
    counted(count, "spectator"),
    `${count} 人观战`,
    `${count} 人觀戰`,
  ],

  invite: ["Invite", "邀请", "邀請"],
  inviteLink: ["Invite link", "邀请链接", "邀請連結"],
  inviteCode: ["Code", "邀请码", "邀請碼"],
  inviteQr: ["QR code of the invite", "邀请二维码", "邀請 QR 碼"],
  hide: ["Hide for streaming", "直播时隐藏", "直播時隱藏"],
  hidden: ["Hidden", "已隐藏", "已隱藏"],
  lockedInvite: [
    "The room is locked: the invite gives no seat.",
    "房间已锁定，凭邀请也无法入座。",
    "房間已鎖定，有邀請也無法入座。",
  ],

  access: ["Spectators and access", "观战与权限", "觀戰與權限"],
  watchLink: ["Link to watch", "观战链接", "觀戰連結"],
  public: [
    "List the match for anyone to watch",
    "公开比赛，任何人都能观战",
    "公開比賽，任何人都能觀戰",
  ],
  locked: [
    "Lock the room to new players",
    "锁定房间，不再让新玩家入座",
    "鎖定房間，不再讓新玩家入座",
  ],
  delay: ["Spectator delay in seconds", "观战延迟（秒）", "觀戰延遲（秒）"],

  settings: ["Settings", "设置", "設定"],
  more: ["More", "更多设置", "更多設定"],
  hostChooses: ["The host chooses the settings.", "设置由房主决定。", "設定由房主決定。"],
  seed: ["Seed", "种子", "種子"],
  random: ["Random", "随机", "隨機"],
  chosen: ["(chosen)", "（已指定）", "（已指定）"],
  drawn: ["Drawn by the host", "房主自绘", "房主自繪"],
  ownMap: [
    "Your own map: # is a tile, . is empty",
    "自定义地图：# 是方块，. 是空格",
    "自訂地圖：# 是方塊，. 是空格",
  ],
  useMap: ["Use this map", "使用这张地图", "使用這張地圖"],

  seated: (count: number) => [
    `${count} players are seated already. Remove one first.`,
    `已有 ${count} 人入座，请先移出玩家。`,
    `已有 ${count} 人入座，請先移出玩家。`,
  ],
  teamSeats: [
    "Two teams need 4, 6 or 8 players.",
    "分两队需要 4、6 或 8 人。",
    "分兩隊需要 4、6 或 8 人。",
  ],
  battleSeats: [
    "A battle needs two players or more.",
    "对攻至少需要 2 人。",
    "對攻至少需要 2 人。",
  ],
  battleIsSmall: ["A battle has at most 8 players.", "对攻最多 8 人。", "對攻最多 8 人。"],
  seriesIsSmall: [
    "More than 8 players race one game at a time.",
    "超过 8 人时，每场只比一局。",
    "超過 8 人時，每場只比一局。",
  ],
  hostNeedsSeat: [
    "A room for 8 or fewer needs its host to play.",
    "8 人及以下的房间，房主必须参赛。",
    "8 人以下的房間，房主必須參賽。",
  ],
  battlePowers: ["A battle always has powers.", "对攻必须开启道具。", "對攻必須開啟道具。"],
  addsPowers: (description: string) => [
    `${description} Turns powers on too.`,
    `${description}会同时开启道具。`,
    `${description}會同時開啟道具。`,
  ],
  addsSeats: (seats: number) => [
    `Makes it a room for ${seats} players.`,
    `人数会改为 ${seats} 人。`,
    `人數會改為 ${seats} 人。`,
  ],
  noTiles: [
    "The map has no tiles: draw them with #.",
    "地图上没有方块，请用 # 来画。",
    "地圖上沒有方塊，請用 # 來畫。",
  ],
  strangeCell: (line: number, cell: string) => [
    `Line ${line} has “${cell}”. Draw a tile as # and an empty cell as a dot.`,
    `第 ${line} 行有“${cell}”。方块请用 #，空格请用英文句点。`,
    `第 ${line} 行有「${cell}」。方塊請用 #，空格請用半形句點。`,
  ],
  ragged: (line: number, cells: number, usualLine: number, usual: number) => [
    `Line ${line} has ${counted(cells, "cell")}, but line ${usualLine} has ${usual}.`,
    `第 ${line} 行有 ${cells} 格，而第 ${usualLine} 行有 ${usual} 格。`,
    `第 ${line} 行有 ${cells} 格，但第 ${usualLine} 行有 ${usual} 格。`,
  ],
  bigMap: (size: string, limit: string) => [
    `The map is ${size}, and the limit is ${limit}.`,
    `地图大小为 ${size}，上限是 ${limit}。`,
    `地圖大小為 ${size}，上限是 ${limit}。`,
  ],
});
