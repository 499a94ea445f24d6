// Has Node print its own CPU time as it ends, without its children's. For --require: --import would add its loader's time.
process.on("exit", () => {
  const { user, system } = process.cpuUsage();
  console.log("own CPU", (user + system) / 1000);
});
