"""Every scheme, reader and writer, through the programs, at a small and a large size."""
import random
import re
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from pathlib import Path

from targets import heading, judge, network
from timing import Command, Timing, measure, program, run

SMALL, LARGE = (10, 20_000), (1000, 200)  # SUs and slots: as many reports in each
SIZES = [f"{sus} SUs x {slots}" for sus, slots in (SMALL, LARGE)]


def columns(title: str, small: str, large: str) -> None:
    print(f"\n{title:<36}{small:>25}{large:>25}")


def compare(name: str, *commands: Command) -> Timing:
    """Prints a row, start-up and training included, and returns the large size's timing."""
    timings = measure(*commands, rounds=2)
    cells = (f"{'no plan ' * t.runs[0].no_plan}{t.cpu_s:.3f} s{t.peak_mb:5.0f} MB" for t in timings)
    print(f"  {name:<34}" + "".join(f"{cell:>25}" for cell in cells))
    return timings[-1]


def choices(name: str, flag: str) -> list[str]:
    """From the program's help, so that a new scheme is timed too."""
    text = run((*program(name), "--PrintHelp")).output
    return str(re.findall(rf"--{flag}:.*(?:one of|:) (.*) \[", text)[0]).split(";")[0].split(", ")


def schemes() -> None:
    """every fusion rule and agent, and the most memory that they take"""
    large = {}
    for flag, title in ("fusion", "Fusion rules, with aes256"), ("agent", "Agents, with k-of-n"):
        columns(title, *SIZES)
        large[flag] = {name: compare(name, *(network(sus, slots, **{flag: name})
                                             for sus, slots in (SMALL, LARGE)))
                       for name in choices("crn-network", flag)}
    rule, agent = (max((timing.peak_mb, name) for name, timing in timings.items())[1]
                   for timings in large.values())
    both, = measure(network(*LARGE, fusion=rule, agent=agent), rounds=1)
    heading(f"At {LARGE[0]} SUs")
    judge(f"peak memory of the largest, {rule} + {agent}", both.peak_mb, "<", 200, " MB")
    judge("cbcss, training included", large["fusion"]["cbcss"].cpu_s, "<", 60, " s")


def planners() -> None:
    """every method of crn-sleep-censor"""
    sizes = 5, 100
    columns("Planners", *(f"{sensors} sensors" for sensors in sizes))
    snrs = [",".join(f"{15 * (i + 1) / sensors:g}" for i in range(sensors)) for sensors in sizes]
    for method in choices("crn-sleep-censor", "method"):
        compare(method, *(program("crn-sleep-censor", method=method, snr=snr) for snr in snrs))


def times(rows: int, step_s: int) -> Iterable[datetime]:
    return (datetime(2024, 1, 1) + timedelta(seconds=step_s * row) for row in range(rows))


def sunshine(rows: int) -> Iterable[str]:
    yield "time,temperature,ghi"
    for time in times(rows, 60):
        yield f"{time},{random.uniform(0, 30):.1f},{random.uniform(0, 1000):.2f}"


def capture(rows: int) -> Iterable[str]:
    for time in times(rows, 1):
        bins = f", {random.uniform(-20, 20):.2f}" * 10
        yield f"{time.date()}, {time.time()}, 100000000, 110000000, 1000000, 9{bins}"


def write(lines: Callable[[int], Iterable[str]], rows: int) -> str:
    path = Path(f"{lines.__name__}-{rows}.csv")
    path.write_text("\n".join(lines(rows)) + "\n")
    return str(path)


def readers() -> None:
    """sunshine, captures, sensing logs and saved models"""
    random.seed(1)
    sizes = 1000, 200_000
    columns("File readers", *(f"{rows} rows" for rows in sizes))
    for name, flags in (
            ("sunshine", [dict(solarFile=write(sunshine, rows)) for rows in sizes]),
            ("capture", [dict(puFile=write(capture, rows), puThresholdDb="0") for rows in sizes])):
        compare(f"{name}, crn-network", *(network(1, 1, **one) for one in flags))
        compare(f"{name}, crn-fit", *(program("crn-fit", **one) for one in flags))
    for rows in sizes:
        run(network(10, rows, engine="slot", sensingLog=1, out=rows))
    trainings = [program("crn-train", log=f"{rows}/sensing.csv") for rows in sizes]
    compare("sensing log, crn-train", *trainings)
    compare("sensing log, crn-train --epochs=1", *((*one, "--epochs=1") for one in trainings))

    columns("Saved models", "10 SUs", "1000 SUs")
    brief = {"ns3::crn::CbcssFusion::Epochs": 1, "ns3::crn::CbcssFusion::ExamplesPerSnr": 20}
    for sus in 10, 1000:
        run(network(sus, 1, fusion="cbcss", agent="ac", saveFusion=f"{sus}.cbcss",
                    saveAgent=f"{sus}.policy", **brief))
    compare("--fusionModel",
            *(network(sus, 1, fusion="cbcss", fusionModel=f"{sus}.cbcss") for sus in (10, 1000)))
    compare("--transferFrom",
            *(network(sus, 1, agent="tlac", transferFrom=f"{sus}.policy") for sus in (10, 1000)))


def writers() -> None:
    """every trace"""
    columns("Trace writers", *SIZES)
    for flag in "", "trace", "sensingLog", "pcap", "ascii":
        flags = {flag: 1} if flag else {}
        name = flag or "none"
        compare(name, *(network(*size, out=f"{name}-{size[0]}", **flags)
                        for size in (SMALL, LARGE)))
