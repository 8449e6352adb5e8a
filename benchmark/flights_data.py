#!/usr/bin/env python3
"""Writes seeded synthetic flights, airports and planes: flights_data.py ROWS DIR.

The columns are those of the public 2014 Pacific Northwest flights data. Every value is made up.
"""

import argparse
import random
import string
from datetime import date, timedelta
from pathlib import Path

SEED = 2014
ORIGINS = ["SEA", "SEA", "PDX"]
HUBS = "SEA PDX LAX SFO PHX DEN ORD ATL JFK DFW ANC HNL LAS SLC SJC MSP".split()
CARRIERS = "AS AS AS WN WN OO DL DL UA AA US B6 VX F9 HA".split()
MODELS = [
    ("BOEING", "737-800", 162),
    ("BOEING", "757-200", 182),
    ("AIRBUS", "A319", 128),
    ("AIRBUS", "A320", 150),
    ("EMBRAER", "E175", 76),
]
FLIGHT_COLUMNS = (
    "year,month,day,dep_time,dep_delay,arr_time,arr_delay,carrier,tailnum,flight,"
    "origin,dest,air_time,distance,hour,minute"
)
# Rows are put together from pools of ready text, which is what makes ten million of them quick.
MAX_TRIPS = 200_000
BATCH = 100_000


def write_lines(path, header, lines):
    with open(path, "w", encoding="utf-8", newline="\n") as out:
        out.write(header + "\n")
        out.writelines(lines)


def write_airports(rng, path, count):
    codes = set(HUBS)
    while len(codes) < count:
        codes.add("".join(rng.choices(string.ascii_uppercase, k=3)))
    lines = [
        f'"{code}","Synthetic Field {code}",{rng.uniform(20, 62):.6f},{rng.uniform(-158, -70):.6f},'
        f'{rng.randrange(6000)},{rng.randint(-10, -5)},"{rng.choice("AAAAN")}"\n'
        for code in sorted(codes)
    ]
    write_lines(path, '"faa","name","lat","lon","alt","tz","dst"', lines)
    return sorted(codes)


def write_planes(rng, path, count):
    tails = set()
    while len(tails) < count:
        tails.add(f"N{rng.randint(100, 999)}{''.join(rng.choices(string.ascii_uppercase, k=2))}")
    lines = []
    for tail in sorted(tails):
        maker, model, seats = rng.choice(MODELS)
        year = "NA" if rng.random() < 0.02 else rng.randint(1985, 2014)
        speed = rng.randint(380, 460) if rng.random() < 0.05 else "NA"
        lines.append(f'"{tail}",{year},"Fixed wing multi engine","{maker}","{model}",2,{seats},{speed},"Turbo-fan"\n')
    write_lines(path, '"tailnum","year","type","manufacturer","model","engines","seats","speed","engine"', lines)
    return sorted(tails)


def clock(minutes):
    return minutes // 60 % 24 * 100 + minutes % 60


def trip(rng, routes):
    """Returns the text of a flight's times, and of its route."""
    origin, dest, distance = rng.choice(routes)
    if rng.random() < 0.006:
        return "NA,NA,NA,NA", f"{origin},{dest},NA,{distance},NA,NA"
    delay = int(rng.expovariate(1 / 35)) if rng.random() < 0.3 else rng.randint(-10, 2)
    leaves = rng.randint(5 * 60, 23 * 60) + delay
    air_time = round(distance / 8 * rng.uniform(0.92, 1.08)) + 15
    return (
        f"{clock(leaves)},{delay},{clock(leaves + air_time + 20)},{delay + rng.randint(-20, 15)}",
        f"{origin},{dest},{air_time},{distance},{leaves // 60 % 24},{leaves % 60}",
    )


def flight_lines(rng, rows, airports, tails):
    destinations = HUBS * 3 + rng.sample(airports, 50)
    miles = {dest: rng.randint(100, 2700) for dest in destinations}
    routes = [(origin, dest, miles[dest]) for origin in ORIGINS for dest in destinations if dest != origin]
    trips = [trip(rng, routes) for _ in range(min(rows, MAX_TRIPS))]
    days = [f"{day.year},{day.month},{day.day}" for day in (date(2014, 1, 1) + timedelta(n) for n in range(365))]
    planes = [f"{rng.choice(CARRIERS)},{tail}" for tail in tails]
    numbers = [str(number) for number in rng.sample(range(1, 6500), 2000)]
    for done in range(0, rows, BATCH):
        picks = (rng.choices(pool, k=min(BATCH, rows - done)) for pool in (days, trips, planes, numbers))
        yield "".join(
            [f"{day},{times},{plane},{number},{route}\n" for day, (times, route), plane, number in zip(*picks)]
        )


def write(rows, folder):
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    rng = random.Random(SEED)
    airports = write_airports(rng, folder / "airports.csv", min(1400, max(80, rows // 7)))
    tails = write_planes(rng, folder / "planes.csv", min(2600, max(20, rows // 4)))
    write_lines(folder / "flights_small.csv", FLIGHT_COLUMNS, flight_lines(rng, rows, airports, tails))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", type=int)
    parser.add_argument("dir")
    arguments = parser.parse_args()
    write(arguments.rows, arguments.dir)
