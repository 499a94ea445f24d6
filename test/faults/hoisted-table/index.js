exports.text = require("node:fs").readFileSync(`${__dirname}/table.txt`, "utf8");
