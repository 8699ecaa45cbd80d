"""Brings the tables up to this version's, by Alembic's migrations."""

from importlib.resources import files

from sqlalchemy import Connection, MetaData, inspect, text

from storage.db.errors import Unavailable

_VERSION_TABLE = """CREATE TABLE IF NOT EXISTS alembic_version (
    version_num VARCHAR(32) NOT NULL, CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
)"""  # as Alembic makes it


def migrate(connection: Connection, alone: bool, tables: MetaData | None) -> None:
    """Given the `tables`, an empty database gets them at once, and the process never loads Alembic."""
    revision, newest = revision_and_newest(connection)
    if revision == newest:
        return
    if not alone:
        raise Unavailable("An older Paizhuo is still using the database. Stop every process to upgrade.")
    if revision is None and tables is not None:
        tables.create_all(connection)
        connection.execute(text(_VERSION_TABLE))
        connection.execute(text("INSERT INTO alembic_version VALUES (:newest)"), {"newest": newest})
    else:
        upgrade(connection, newest)


def upgrade(connection: Connection, revision: str) -> None:
    # Imported here, since most starts have nothing to upgrade and Alembic takes 12 MB.
    import alembic.command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "storage:migrations")
    alembic.command.upgrade(config, revision)


def require_readable(connection: Connection) -> None:
    """An older database will do, such as a backup: no migration has changed what `paizhuo check` reads."""
    if revision_and_newest(connection)[0] is None:
        raise Unavailable("The database is empty, or is not Paizhuo's.")


def revision_and_newest(connection: Connection) -> tuple[str | None, str]:
    """A migration's file is named after its revision."""
    scripts = files("storage.migrations").joinpath("versions").iterdir()
    known = {script.name.partition("_")[0] for script in scripts if script.name.endswith(".py")}
    revision = None
    if inspect(connection).has_table("alembic_version"):
        revision = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if revision and revision not in known:
        raise Unavailable("The database was made by a newer Paizhuo; upgrade this one.")
    return revision, max(known)
