"""One job on many photos: on this machine's cores or on Ray, in a stable order and in steady memory."""

from fernface.bulk.base import Job, Record
from fernface.bulk.jobs import Align, Find, Identify
from fernface.bulk.photos import Photo, Photos
from fernface.bulk.pictures import Pictures
from fernface.bulk.runner import run

__all__ = ["Align", "Find", "Identify", "Job", "Photo", "Photos", "Pictures", "Record", "run"]
