"""Installs what this checkout lacks, then starts the server or runs every check.

    python3 run.py serve [options of tilerace serve]
    python3 run.py test [--quick | --lowest] [options of pytest]

It uses the standard library alone, because it runs before anything is installed.
"""

import hashlib
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
CLIENT = ROOT / "client_web"
SCRIPT_FOLDERS = (ROOT / "benchmarks" / "peers", ROOT / "examples")
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
LOWEST_VENV = VENV / "lowest"
OLDEST_PYTHON = (3, 11)

INSTALLERS = {
    "apt-get": ["install", "-y", "--no-install-recommends"],
    "dnf": ["install", "-y"],
    "pacman": ["-S", "--noconfirm", "--needed"],
    "brew": ["install"],
    "winget": ["install", "--exact", "--id"],
}
PACKAGES = {
    "Node": {
        "apt-get": "nodejs npm",
        "dnf": "nodejs npm",
        "pacman": "nodejs npm",
        "brew": "node",
        "winget": "OpenJS.NodeJS.LTS",
    },
    "Redis": {"apt-get": "redis-server", "dnf": "redis", "pacman": "redis", "brew": "redis"},
    "HAProxy": dict.fromkeys(("apt-get", "dnf", "pacman", "brew"), "haproxy"),
    "nginx": dict.fromkeys(("apt-get", "dnf", "pacman", "brew"), "nginx"),
    "Caddy": dict.fromkeys(("apt-get", "dnf", "pacman", "brew"), "caddy"),
    "systemd": dict.fromkeys(("apt-get", "dnf", "pacman"), "systemd"),
    "OpenSSL": dict.fromkeys(("apt-get", "dnf", "pacman", "brew"), "openssl"),
    "git": dict.fromkeys(("apt-get", "dnf", "pacman", "brew"), "git"),
    "Chromium": {
        "apt-get": "chromium fonts-dejavu-core",
        "dnf": "chromium",
        "pacman": "chromium",
        "brew": "chromium",
    },
    "Chromium's headless shell": {"apt-get": "chromium-headless-shell"},
    "Firefox": {"apt-get": "firefox-esr", "dnf": "firefox", "pacman": "firefox"},
    "WebKit's driver": {"apt-get": "webkit2gtk-driver"},
    "Xvfb": {"apt-get": "xvfb", "dnf": "xorg-x11-server-Xvfb", "pacman": "xorg-server-xvfb"},
    "Python's venv module": {"apt-get": "python3-venv"},
}
# More workers than cores, because many tests spend most of their time waiting for a timer.
PYTEST = ("-m", "pytest", "-q", "--numprocesses=6", "--dist=worksteal")
# Together these use every dependency.
LOWEST_TESTS = """accounts/test_passkeys.py cli/test_messages.py cli/test_serve.py client
    clubs/test_weekly.py engine/tournament/test_random_runs.py fairplay/test_rating_steps.py
    faults/test_redis_failover.py names release1/test_bytes.py rosters server/test_bad_input.py
    server/test_codec.py server/test_garbage.py server/test_http.py server/test_job_pool.py
    server/test_match.py server/test_metrics.py server/test_tls.py sharing store""".split()
BROWSERS = (os.environ.get("TILERACE_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")


def say(line: str) -> None:
    print(f"==> {line}", flush=True)


def run(*command: object, cwd: Path = ROOT) -> None:
    words = [str(word) for word in command]
    # On Windows npm is npm.cmd, which only `which` finds.
    program = shutil.which(words[0]) or words[0]
    if subprocess.run([program, *words[1:]], cwd=cwd, check=False).returncode != 0:
        sys.exit(f"This failed: {' '.join(words)}")


def install_from_system(name: str) -> None:
    manager = next((manager for manager in PACKAGES[name] if shutil.which(manager)), None)
    if manager is None:
        sys.exit(f"{name} is missing, and no known package manager has it. Please install it.")
    say(f"Installing {name} with {manager}")
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    sudo = [] if is_root or manager in ("brew", "winget") else ["sudo"]
    if sudo and not shutil.which("sudo"):
        sys.exit(f"Please install {PACKAGES[name][manager]} as root, and run this again.")
    if manager == "apt-get":
        os.environ.setdefault("DEBIAN_FRONTEND", "noninteractive")
        run(*sudo, manager, "update", "-qq")
    run(*sudo, manager, *INSTALLERS[manager], *PACKAGES[name][manager].split())


def require(name: str, *programs: str) -> None:
    """Any one of the programs will do."""
    if not any(map(shutil.which, programs)):
        install_from_system(name)
    if not any(map(shutil.which, programs)):
        sys.exit(f"{name} is installed, but not yet on the PATH. Open a new terminal and retry.")


def refresh(stamp: Path, inputs: list[Path], what: str, *command: object, cwd: Path) -> None:
    """Run an install command, unless it has run since its inputs last changed."""
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in inputs)).hexdigest()
    if not stamp.exists() or stamp.read_text() != digest:
        say(f"Installing {what}")
        run(*command, cwd=cwd)
        stamp.write_text(digest)


def set_up(with_test_tools: bool) -> None:
    require("Node", "npm")
    modules = CLIENT / "node_modules"
    tested_before = (modules / "vitest").exists()
    # Serving must not take away the tools that a developer has installed.
    purpose = "test" if with_test_tools or tested_before else "serve"
    refresh(
        modules / f"installed-{purpose}",
        [CLIENT / "package-lock.json"],
        "npm packages in client_web/node_modules",
        *("npm", "ci", "--ignore-scripts", "--include=dev" if purpose == "test" else "--omit=dev"),
        cwd=CLIENT,
    )
    if not shutil.which("pip", path=PROGRAMS):
        if importlib.util.find_spec("ensurepip") is None:
            install_from_system("Python's venv module")
        run(sys.executable, "-m", "venv", VENV)
    refresh(
        VENV / f"installed-{purpose}",
        [ROOT / "pyproject.toml", ROOT / "constraints.txt"],
        "Python packages in .venv",
        *(PYTHON, "-m", "pip", "install", "--quiet", "--constraint", "constraints.txt"),
        *("--editable", ".[dev]" if purpose == "test" else "."),
        cwd=ROOT,
    )
    run("npm", "run", "--silent", "build", cwd=CLIENT)


def serve(options: list[str]) -> None:
    set_up(with_test_tools=False)
    command = [str(PYTHON), "-m", "tilerace", "serve", *options]
    if os.name != "nt":
        # The server takes this process's place, and so gets its signals.
        os.execv(PYTHON, command)
    try:
        sys.exit(subprocess.call(command))
    except KeyboardInterrupt:
        sys.exit(0)


def lowest_versions() -> list[str]:
    """Each dependency at its lower bound, as pip's constraints."""
    import tomllib  # Here, so that an older Python gets as far as the advice in `main`.

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pins = []
    for dependency in project["dependencies"]:
        if (bound := re.match(r"([\w.-]+)>=([\w.]+)", dependency)) is None:
            sys.exit(f"In pyproject.toml, start {dependency} with a lower bound: NAME>=VERSION.")
        pins.append(f"{bound[1]}=={bound[2]}")
    return pins


def test_lowest_versions(pytest_options: list[str]) -> None:
    python = LOWEST_VENV / PYTHON.relative_to(VENV)
    if not python.exists():
        run(sys.executable, "-m", "venv", LOWEST_VENV)
    lowest = lowest_versions()
    names = {pin.partition("==")[0] for pin in lowest}
    usual = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    others = [it for it in usual if it.partition("==")[0].lower().replace("_", "-") not in names]
    (constraints := LOWEST_VENV / "constraints.txt").write_text("\n".join(lowest + others))
    refresh(
        LOWEST_VENV / "installed",
        [ROOT / "pyproject.toml", constraints],
        "the lowest versions of the Python packages in .venv/lowest",
        *(python, "-m", "pip", "install", "--quiet", "--constraint", constraints),
        *("--editable", ".[test]"),
        cwd=ROOT,
    )
    say("pytest, with the lowest versions")
    run(python, *PYTEST, *(f"tests/{path}" for path in LOWEST_TESTS), *pytest_options)


def set_up_tests(with_all_browsers: bool) -> None:
    # Debian keeps HAProxy and nginx where only root looks for programs.
    os.environ["PATH"] += f"{os.pathsep}/usr/sbin"
    require("Redis", "redis-server")
    require("HAProxy", "haproxy")
    require("nginx", "nginx")
    require("Caddy", "caddy")
    if sys.platform == "linux":
        require("systemd", "systemd-analyze")
    require("OpenSSL", "openssl")
    require("git", "git")
    require("Chromium", *BROWSERS)
    if sys.platform == "linux" and with_all_browsers:
        require("Firefox", "firefox-esr", "firefox")
        require("WebKit's driver", "WebKitWebDriver")
        require("Xvfb", "Xvfb")
        if platform.freedesktop_os_release()["ID"] == "debian":
            require("Chromium's headless shell", "chromium-headless-shell")
    set_up(with_test_tools=True)
    for folder in SCRIPT_FOLDERS:
        refresh(
            folder / "node_modules" / "installed",
            [folder / "package-lock.json"],
            f"npm packages in {folder.relative_to(ROOT) / 'node_modules'}",
            *("npm", "ci", "--ignore-scripts", "--loglevel=error"),
            cwd=folder,
        )


def test(options: list[str]) -> None:
    pytest_options = [option for option in options if option not in ("--quick", "--lowest")]
    set_up_tests(with_all_browsers=pytest_options == options)
    if "--quick" in options:
        pytest_options += ["-m", "not slow"]
    # Containers often set this, and each of the tests' hundreds of processes would compile afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    if "--lowest" in options:
        test_lowest_versions(pytest_options)
        return
    for check in ("ruff format --check", "ruff check", "mypy", "lint-imports"):
        say(check)
        program, *arguments = check.split()
        run(PROGRAMS / program, *arguments)
    for script, name in (("lint", "biome"), ("types", "tsc"), ("test", "vitest")):
        say(name)
        run("npm", "run", "--silent", script, cwd=CLIENT)
    biome = CLIENT / "node_modules" / ".bin" / "biome"
    for folder in SCRIPT_FOLDERS:
        run(biome, "ci", "--error-on-warnings", ".", cwd=folder)
    # Old releases have no wheels for later Pythons.
    if not options and sys.version_info[:2] == OLDEST_PYTHON:
        test_lowest_versions([])
    say("pytest")
    run(PYTHON, *PYTEST, *pytest_options)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("tilerace needs Python 3.11 or later.")
    commands = {"serve": serve, "test": test}
    if sys.argv[1:] in (["--help"], ["test", "--help"]):
        print((__doc__ or "").rsplit("\n\n", 1)[0])
        return
    if len(sys.argv) < 2 or sys.argv[1] not in commands:
        sys.exit("Usage: python3 run.py serve [OPTIONS], or python3 run.py test [--quick]")
    commands[sys.argv[1]](sys.argv[2:])


if __name__ == "__main__":
    main()
