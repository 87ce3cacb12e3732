import { phrases } from "./phrases";

export const text = phrases({
  passkeys: ["Passkeys", "通行密钥", "通行密鑰"],
  passkeysPitch: [
    "A passkey brings your name, ratings, events and clubs to any device, with a touch. It needs no password and no email.",
    "有了通行密钥，轻触一下就能在任何设备上找回昵称、等级分、赛事和俱乐部，无需密码和邮箱。",
    "有了通行密鑰，輕觸一下就能在任何裝置上找回暱稱、積分、賽事和社團，不用密碼和電子郵件。",
  ],
  noPasskeysHere: [
    "Passkeys do not work at this address or in this browser. Use a device link, below.",
    "当前网址或浏览器不支持通行密钥，请使用下方的设备链接。",
    "目前的網址或瀏覽器不支援通行密鑰，請使用下方的裝置連結。",
  ],
  offerToSave: [
    "What you have played here belongs to this browser. Keep it with a passkey: one touch, and no password.",
    "你在这里的记录只跟随这个浏览器。用通行密钥保存它：轻触一下即可，无需密码。",
    "你在這裡的紀錄只跟著這個瀏覽器。用通行密鑰儲存它：輕觸一下就好，不用密碼。",
  ],
  notNow: ["Not now", "暂时不用", "暫時不用"],
  save: ["Save with a passkey", "用通行密钥保存", "用通行密鑰儲存"],
  addPasskey: ["Add a passkey", "添加通行密钥", "新增通行密鑰"],
  saved: ["Your passkey is saved.", "通行密钥已保存。", "通行密鑰已儲存。"],
  notSaved: ["No passkey was saved.", "没有保存通行密钥。", "沒有儲存通行密鑰。"],
  savedAlready: [
    "This device already has your passkey.",
    "这台设备上已有你的通行密钥。",
    "這台裝置上已有你的通行密鑰。",
  ],
  tooManyPasskeys: [
    "You have as many passkeys as you may. Remove one first.",
    "通行密钥已达上限，请先移除一个。",
    "通行密鑰已達上限，請先移除一個。",
  ],
  signIn: ["Sign in with a passkey", "用通行密钥登录", "用通行密鑰登入"],
  signingInOver: (name: string) => [
    `This browser will forget ${name}, who has games, events or clubs. To keep them, save a passkey or a device link first.`,
    `这个浏览器将不再记住“${name}”，而这个身份已有对局、赛事或俱乐部。如需保留，请先保存通行密钥或设备链接。`,
    `這個瀏覽器將不再記住「${name}」，而這個身分已有對局、賽事或社團。如要保留，請先儲存通行密鑰或裝置連結。`,
  ],
  signInAnyway: ["Sign in anyway", "仍要登录", "仍要登入"],
  signedIn: ["You are signed in.", "已登录。", "已登入。"],
  noneChosen: [
    "No passkey was used. If you have none, open a device link from your other device.",
    "没有使用通行密钥。如果你还没有，请打开另一台设备生成的设备链接。",
    "沒有使用通行密鑰。如果你還沒有，請開啟另一台裝置產生的裝置連結。",
  ],
  unknownPasskey: [
    "That passkey was removed, or its guest is gone.",
    "这个通行密钥已被移除，或对应的游客已不存在。",
    "這個通行密鑰已被移除，或對應的訪客已不存在。",
  ],
  unconfirmed: [
    "That needs your passkey. If you have lost it, you can remove it once it has been unused for 30 days.",
    "这项操作需要用通行密钥确认。如果已经丢失，闲置 30 天后即可直接移除。",
    "這項操作需要用通行密鑰確認。如果已經遺失，閒置 30 天後就能直接移除。",
  ],
  failed: ["That did not work. Try again.", "操作没有成功，请重试。", "操作沒有成功，請再試一次。"],

  devices: ["Devices", "设备", "裝置"],
  thisDevice: ["This device", "本机", "本機"],
  byLink: ["By a link", "通过链接", "透過連結"],
  unlabelled: {
    first: ["The first device", "最初的设备", "最初的裝置"],
    link: ["A device link", "设备链接", "裝置連結"],
    passkey: ["A passkey", "通行密钥", "通行密鑰"],
  },
  lastUsed: (date: string) => [`Last used ${date}`, `上次使用：${date}`, `上次使用：${date}`],
  remove: ["Remove", "移除", "移除"],
  removing: {
    passkeys: [
      "This passkey will no longer sign you in. Devices that have used it stay signed in.",
      "这个通行密钥将无法再登录。已用它登录的设备不受影响。",
      "這個通行密鑰將無法再登入。已用它登入的裝置不受影響。",
    ],
    devices: [
      "That device becomes a new guest. If it came by a link, the link stops working.",
      "那台设备会变成新游客。如果它是通过链接加入的，链接也会失效。",
      "那台裝置會變成新訪客。如果它是透過連結加入的，連結也會失效。",
    ],
  },
  removeNow: ["Remove it", "确定移除", "確定移除"],
  removed: ["Removed.", "已移除。", "已移除。"],

  data: ["Your data", "你的数据", "你的資料"],
  dataPitch: [
    "Take a copy of what this server keeps about you, or have it deleted.",
    "下载这台服务器保存的关于你的数据，或将其删除。",
    "下載這台伺服器儲存的關於你的資料，或將其刪除。",
  ],
  onlyLinked: [
    "This device came by a link. To delete your guest, or remove the device that made the link, use that device or its passkey.",
    "这台设备是通过链接加入的。要删除身份或移除生成链接的设备，请使用那台设备或它的通行密钥。",
    "這台裝置是透過連結加入的。要刪除身分或移除產生連結的裝置，請使用那台裝置或它的通行密鑰。",
  ],
  download: ["Download my data", "下载我的数据", "下載我的資料"],
  delete: ["Delete my guest", "删除我的身份", "刪除我的身分"],
  deleting: (name: string) => [
    `${name} will be deleted on every device, with all ratings, history and passkeys, and will leave every event and club. This cannot be undone.`,
    `“${name}”将从所有设备上删除，包括全部等级分、对局记录和通行密钥，并退出所有赛事和俱乐部。此操作无法撤销。`,
    `「${name}」將從所有裝置上刪除，包括全部積分、對局紀錄和通行密鑰，並退出所有賽事和社團。這項操作無法復原。`,
  ],
  deleteNow: ["Delete for good", "永久删除", "永久刪除"],
  deleted: [
    "Your guest is deleted. You now play as a new one.",
    "身份已删除，你现在是新游客。",
    "身分已刪除，你現在是新訪客。",
  ],
  finishFirst: ["Finish your match first.", "请先完成当前的比赛。", "請先完成目前的比賽。"],
  onlyOperator: [
    "While you are held off the leaderboards, only this server's operator can delete you.",
    "你目前被暂停上榜，只有服务器管理员可以删除你的身份。",
    "你目前被暫停上榜，只有伺服器管理員可以刪除你的身分。",
  ],

  linkPitch: [
    "A private link makes another browser you, or brings you back if this one forgets.",
    "用私密链接可以在其他浏览器上使用你的身份，浏览器数据丢失时也能找回。",
    "用私密連結可以在其他瀏覽器上使用你的身分，瀏覽器資料遺失時也能找回。",
  ],
  showLink: ["Show a device link", "显示设备链接", "顯示裝置連結"],
  hideLink: ["Hide the link", "隐藏链接", "隱藏連結"],
  deviceLink: ["Device link", "设备链接", "裝置連結"],
  deviceQr: ["QR code of the device link", "设备链接二维码", "裝置連結 QR 碼"],
  keepPrivate: [
    "Keep it private: whoever has this link can play as you.",
    "请勿外传：拿到这个链接的人都能以你的身份游戏。",
    "請勿外流：拿到這個連結的人都能用你的身分玩。",
  ],
  revoke: ["Revoke all links", "撤销所有链接", "撤銷所有連結"],
  revoking: [
    "Every link stops working, and other devices that used one become new guests. Passkeys that they saved may go too. This device stays you.",
    "所有链接都会失效，用过链接的其他设备会变成新游客，它们保存的通行密钥也可能失效。这台设备不受影响。",
    "所有連結都會失效，用過連結的其他裝置會變成新訪客，它們儲存的通行密鑰也可能失效。這台裝置不受影響。",
  ],
  revokeNow: ["Revoke them", "确定撤销", "確定撤銷"],
  revoked: ["All device links are revoked.", "所有设备链接已撤销。", "所有裝置連結已撤銷。"],
  offer: ["Use this device link?", "要使用这个设备链接吗？", "要使用這個裝置連結嗎？"],
  replacing: (name: string) => [
    `This browser plays as ${name}. It will forget that guest, and play as the one who made the link. Go on only if that was you.`,
    `这个浏览器目前的身份是“${name}”，继续后会换成生成链接的那个身份。请确认链接是你自己生成的。`,
    `這個瀏覽器目前的身分是「${name}」，繼續後會換成產生連結的那個身分。請確認連結是你自己產生的。`,
  ],
  losingRatings: (name: string) => [
    `${name} has ratings, which will be lost unless you have kept a passkey or a device link for them.`,
    `“${name}”已有等级分，如果没有保存它的通行密钥或设备链接，将无法找回。`,
    `「${name}」已有積分，如果沒有保存它的通行密鑰或裝置連結，將無法找回。`,
  ],
  become: ["Use the link", "使用链接", "使用連結"],
  became: (name: string) => [
    `You now play as ${name}.`,
    `你现在的身份是“${name}”。`,
    `你現在的身分是「${name}」。`,
  ],
});
