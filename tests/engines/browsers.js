// Firefox and WebKit over WebDriver. Each driver is named here, so Selenium never looks for one to download.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Capabilities, WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import http from "selenium-webdriver/http/index.js";
import remote from "selenium-webdriver/remote/index.js";
import { freePort } from "../support/ports.js";
import { findProgram } from "../support/programs.js";

const STAY_HOME = {
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "browser.region.network.url": "",
  "browser.safebrowsing.malware.enabled": false,
  "browser.safebrowsing.phishing.enabled": false,
  "datareporting.healthreport.uploadEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "toolkit.telemetry.enabled": false,
  // Whatever the rest miss can find no host.
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
};

/** Holds the browsers' profiles, and what they start, until `close`. */
export class Browsers {
  #home = mkdtempSync(join(tmpdir(), "siembra-engines-"));
  #env = { PATH: process.env.PATH, HOME: this.#home, LANG: "C.UTF-8" };
  #undo = [];

  async firefox() {
    const options = new firefox.Options().setBinary(findProgram("firefox-esr", "firefox")).addArguments("-headless");
    for (const [name, value] of Object.entries(STAY_HOME)) options.setPreference(name, value);
    const service = new firefox.ServiceBuilder(findProgram("geckodriver")).setEnvironment(this.#env).build();
    const driver = firefox.Driver.createSession(options, service);
    await driver.getSession();
    this.#undo.push(() => driver.quit());
    return { name: "Firefox", driver };
  }

  async webkit() {
    const port = await freePort();
    const service = new remote.DriverService(findProgram("WebKitWebDriver"), {
      loopback: true,
      port,
      args: [`--port=${port}`],
      env: { ...this.#env, DISPLAY: await this.#screen(), WEBKIT_DISABLE_COMPOSITING_MODE: "1" },
    });
    this.#undo.push(() => service.kill());
    const executor = new http.Executor(new http.HttpClient(await service.start()));
    const driver = WebDriver.createSession(executor, new Capabilities());
    await driver.getSession();
    this.#undo.push(() => driver.quit());
    return { name: "WebKit", driver };
  }

  /** WebKitGTK has no headless mode. */
  async #screen() {
    const flags = ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1024x24"];
    const xvfb = spawn(findProgram("Xvfb"), flags, { stdio: ["ignore", "pipe", "ignore"] });
    this.#undo.push(() => xvfb.kill());
    const [number] = await once(xvfb.stdout, "data");
    return `:${Number(number)}`;
  }

  async close() {
    const failures = [];
    for (const undo of this.#undo.reverse()) {
      await Promise.resolve(undo()).catch((failure) => failures.push(failure));
    }
    rmSync(this.#home, { recursive: true, maxRetries: 5 });
    if (failures.length > 0) throw failures[0];
  }
}
