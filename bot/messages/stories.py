"""Each game's story, by the game's name."""

from bot.messages.doudizhu.story import DouDizhuStory
from bot.messages.story import Story
from bot.messages.zhajinhua.story import ZhaJinHuaStory

STORIES: dict[str, Story] = {"doudizhu": DouDizhuStory(), "zhajinhua": ZhaJinHuaStory()}
